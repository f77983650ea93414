import { posix } from "node:path";
import { LIMITS } from "../../../values/limits.js";
import { type BinaryFile, Refusal } from "../../binary-file.js";
import { SERIAL_OF_1904 } from "../number-formats.js";
import { SharedStrings } from "../shared-strings.js";
import type { Row, Sheet, Tab, Workbook } from "../workbook.js";
import { findMerges } from "./merges.js";
import { Parts } from "./parts.js";
import { PlainRows } from "./plain-rows.js";
import { unescaped } from "./rich-text.js";
import { SheetWalk } from "./sheet-walk.js";
import type { CellTables } from "./stored-cells.js";
import { readFormats, readStrings } from "./tables.js";
import { type Attributes, checkListed, localName, readListing, walkXml } from "./xml.js";

interface Relation {
  /** The last word of the type, which is the same in strict and transitional workbooks. */
  readonly kind: string;
  readonly path: string;
}

interface ListedSheet {
  readonly name: string;
  readonly visible: boolean;
  /** Of its relation. */
  readonly id: string;
}

const USUAL_WORKBOOK = "xl/workbook.xml";

export async function openXlsx(file: BinaryFile, booleans?: CellTables["booleans"]): Promise<Workbook> {
  const parts = await Parts.of(file);
  const path = await workbookPath(parts);
  const relations = await readRelations(parts, path);
  const { sheets, epoch } = await readWorkbook(parts, path);
  const strings = new SharedStrings();

  const readTables = async (): Promise<CellTables> => {
    const [stringsPath, stylesPath] = ["sharedStrings", "styles"].map(
      (kind) => pathOf(relations, kind) ?? posix.join(posix.dirname(path), `${kind}.xml`),
    );
    // Without its styles, a workbook's dates would pass as numbers. A missing string is noticed where it is used.
    const hasStyles = parts.has(stylesPath) || pathOf(relations, "styles") !== undefined;
    const formats = hasStyles ? await readFormats(parts, stylesPath) : [];
    if (parts.has(stringsPath)) await readStrings(parts, stringsPath, strings);
    return { strings, formats, epoch, booleans };
  };
  let tables: Promise<CellTables> | undefined;

  const tabs = sheets.map(({ name, visible, id }): Tab => {
    const relation = relations.get(id);
    const open = (): Promise<Sheet> => {
      if (relation === undefined) throw new RangeError(`its sheet "${name}" is missing`);
      return openSheet(parts, relation.path, (tables ??= readTables()));
    };
    const hasCells = relation === undefined || relation.kind === "worksheet";
    return { name, visible, open: hasCells ? open : undefined };
  });
  return { tabs, strings };
}

async function openSheet(parts: Parts, path: string, reading: Promise<CellTables>): Promise<Sheet> {
  // The sheet inflates on another thread while the strings are read. Neither may outlive a failure of the other.
  const searching = findMerges(parts, path);
  await Promise.allSettled([reading, searching]);
  const tables = await reading;
  let walk: SheetWalk | undefined;
  return {
    merges: await searching,
    declaredRange: () => walk?.declaredRange,
    async *rows(): AsyncGenerator<Row[]> {
      const current = (walk = new SheetWalk(tables));
      yield* walkXml(parts, path, current, new PlainRows(current, tables), () => current.take());
      if (!current.sawData) throw new RangeError(`${path} is not a sheet`);
    },
  };
}

async function workbookPath(parts: Parts): Promise<string> {
  const path = pathOf(await readRelations(parts, ""), "officeDocument") ?? USUAL_WORKBOOK;
  if (path.endsWith(".bin")) throw new Refusal("is an XLSB workbook, which is not supported. Save it as XLSX");
  if (parts.has("mimetype") && parts.has("content.xml")) {
    throw new Refusal("is an OpenDocument (ODS) file, which is not supported. Save it as XLSX");
  }
  if (!parts.has(path)) throw new Refusal("is not an Excel workbook: it is a zip archive of something else");
  return path;
}

function listedSheet(attributes: Attributes): ListedSheet {
  const { name = "", state = "visible" } = attributes;
  const id = Object.entries(attributes).find(([key]) => localName(key) === "id")?.[1] ?? "";
  return { name: unescaped(name), visible: state === "visible", id };
}

async function readWorkbook(parts: Parts, path: string): Promise<{ sheets: ListedSheet[]; epoch: number }> {
  const sheets: ListedSheet[] = [];
  let epoch = 0;
  let root: string | undefined;
  await readListing(parts, path, {
    open(element, attributes) {
      root ??= element;
      if (root !== "workbook") throw new Refusal("is not an Excel workbook: it is another kind of Office document");
      if (element === "sheet") checkListed(sheets.push(listedSheet(attributes)), "sheets", LIMITS.workbookParts);
      if (element === "workbookPr" && /^(1|true)$/i.test(attributes.date1904 ?? "")) epoch = SERIAL_OF_1904;
    },
  });
  return { sheets, epoch };
}

/** What a part, or for "" the package, refers to within the zip, by identifier. */
async function readRelations(parts: Parts, source: string): Promise<Map<string, Relation>> {
  const folder = posix.dirname(source);
  const path = posix.join(folder, "_rels", `${posix.basename(source)}.rels`);
  const relations = new Map<string, Relation>();
  if (!parts.has(path)) return relations;
  await readListing(parts, path, {
    open(element, { Id = "", Type = "", Target = "", TargetMode }) {
      if (element !== "Relationship" || TargetMode === "External") return;
      const target = posix.resolve("/", folder, Target.replaceAll("\\", "/")).slice(1);
      checkListed(relations.set(Id, { kind: posix.basename(Type), path: target }).size, "parts", LIMITS.workbookParts);
    },
  });
  return relations;
}

function pathOf(relations: ReadonlyMap<string, Relation>, wanted: string): string | undefined {
  return [...relations.values()].find(({ kind }) => kind === wanted)?.path;
}
