// Parses an XML file, and does nothing with it.
import { createReadStream } from "node:fs";
import sax from "sax";

const parser = sax.parser(true);
for await (const text of createReadStream(process.argv[2], "utf8")) parser.write(text);
parser.close();
