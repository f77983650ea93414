<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Example service notices</title>
    <item>
      <guid>n-101</guid>
      <title>Database maintenance moved to Saturday</title>
      <pubDate>Tue, 13 Jan 2026 09:10:00 +0100</pubDate>
      <description><![CDATA[<p>Backups pause for <b>two hours</b>.</p>]]></description>
    </item>
    <item>
      <guid>n-103</guid>
      <title>Update the VPN client</title>
      <pubDate>Mon, 12 Jan 2026 16:45:00 GMT</pubDate>
      <description><![CDATA[<p>It fixes a vulnerability, CVE-0000-0001.</p>]]></description>
    </item>
    <item>
      <guid>n-104</guid>
      <title>Network outage in York</title>
      <pubDate>Tue, 13 Jan 2026 10:05:00 +0100</pubDate>
      <description><![CDATA[<p>Service is back.</p>]]></description>
    </item>
  </channel>
</rss>
