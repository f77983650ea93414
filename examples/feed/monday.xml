<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Example service notices</title>
    <item>
      <guid>n-101</guid>
      <title>Database maintenance on Friday</title>
      <pubDate>Mon, 12 Jan 2026 08:00:00 +0100</pubDate>
      <description><![CDATA[<p>Backups pause for <b>one hour</b>.</p>]]></description>
    </item>
    <item>
      <guid>n-102</guid>
      <title>New invoice layout</title>
      <pubDate>Mon, 12 Jan 2026 11:30:00 +0100</pubDate>
      <description><![CDATA[<p>Tax &amp; totals move to the top.</p>]]></description>
    </item>
    <item>
      <guid>n-103</guid>
      <title>Update the VPN client</title>
      <pubDate>Mon, 12 Jan 2026 16:45:00 GMT</pubDate>
      <description><![CDATA[<p>It fixes a vulnerability, CVE-0000-0001.</p>]]></description>
    </item>
  </channel>
</rss>
