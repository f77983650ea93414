import java.io.*;
import java.nio.charset.StandardCharsets;
import java.text.*;
import java.time.*;
import java.util.*;

/**
 * Fills in the last column of a table beside this file with the answers of Java 17:
 *
 * <pre>java DateAnswers.java read < read.tsv > new.tsv</pre>
 *
 * The columns are pattern, locale, zone, input and answer. "read" takes a text and answers with its instant, or
 * "refused". "write" takes an instant and answers with its text.
 */
public class DateAnswers {
  static final ZonedDateTime NOW = ZonedDateTime.parse("2027-01-04T00:00:00Z");

  public static void main(String[] args) throws IOException {
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (String line; (line = in.readLine()) != null; ) {
      String[] row = Arrays.copyOf(line.split("\t"), 5);
      var format = new SimpleDateFormat(row[0], Locale.forLanguageTag(row[1]));
      format.setLenient(false);
      format.setTimeZone(TimeZone.getTimeZone(row[2]));
      format.set2DigitYearStart(Date.from(NOW.minusYears(80).toInstant()));
      row[4] = args[0].equals("read") ? read(format, row[3]) : format.format(Date.from(Instant.parse(row[3])));
      out.println(String.join("\t", row));
    }
  }

  static String read(SimpleDateFormat format, String text) {
    var position = new ParsePosition(0);
    Date date = format.parse(text, position);
    return date == null || position.getIndex() < text.length() ? "refused" : date.toInstant().toString();
  }
}
