import fc from "fast-check";
import { expect, test } from "vitest";
import { nameValues, parseName, relativeNameKey } from "../../src/values/distinguished-name.js";
import { holds } from "../support/property.js";

test.each([
  ["cn=Ada King,ou=IT,dc=acme", ["Ada King", "IT", "acme"]],
  [" CN = Ada ,  OU=IT ; dc=acme ", ["Ada", "IT", "acme"]],
  [String.raw`cn=Doe\, Jo\+\;\"\\\=\<\#,dc=a`, [String.raw`Doe, Jo+;"\=<#`, "a"]],
  [String.raw`cn=\ a\ ,cn=b\20 ,cn=c\\ `, [" a ", "b ", "c\\"]],
  [String.raw`cn=Zo\c3\A9\F0\9F\98\80\0ADEL:1`, ["Zoé😀\nDEL:1"]],
  [String.raw`o="Acme, \"Inc\" + Co" ,c=US`, ['Acme, "Inc" + Co', "US"]],
  ["cn=Ada+uid=7 + sn=King,dc=a", ["Ada", "7", "King", "a"]],
  ["cn=C++ Team,ou=R;D,tel=+33 1", ["C++ Team", "R;D", "+33 1"]],
  ['cn=a=b,cn=Jo "J" Doe', ["a=b", 'Jo "J" Doe']],
  ["2.5.4.3=#04024869,OID.2.5.4.10=x,x-y=z", ["#04024869", "x", "z"]],
  ["cn=,dc=a", [null, "a"]],
  [" ", []],
])("%s", (name, values) => {
  expect(nameValues(name)).toEqual(values);
});

test.each([
  "Ada",
  "=Ada",
  "cn=Doe, John,dc=a",
  "cn=a,",
  "cn=a,,dc=b",
  "first name=a",
  "cn=a\\",
  "cn=ACME\\john",
  "cn=\\C3",
  'cn="open',
  'cn="a"b',
])("%s is not a name", (text) => {
  expect(nameValues(text)).toBeUndefined();
});

test("steps compare without regard to case, spaces, escapes, composition and order", () => {
  const keys = (name) => parseName(name).map(relativeNameKey);
  expect(keys("CN=Zo\\C3\\A9  King + uid=7, DC=Acme")).toEqual(keys("uid=7+cn=zoe\u0301 king,dc=acme"));
  expect(keys("cn=a\\+uid=7")).not.toEqual(keys("cn=a+uid=7"));
});

test("a very long name is read", () => {
  expect(nameValues(`${"dc=a,".repeat(50_000)}cn="${"b\\,".repeat(50_000)}"`)).toHaveLength(50_001);
});

test("escaped values read back", () => {
  const escaped = (value) => value.replace(/[ "#+,;<=>\\]/g, "\\$&");
  const hex = (value) => Buffer.from(value).toString("hex").replace(/../g, "\\$&");
  const values = fc.array(fc.string({ unit: fc.constantFrom(...'ab "#+,;=\\é😀'), minLength: 1 }), { minLength: 1 });
  holds(
    fc.property(values, fc.constantFrom(escaped, hex), (values, write) => {
      expect(nameValues(values.map((value) => `cn=${write(value)}`).join(", "))).toEqual(values);
    }),
  );
});

test("on any text, the short way gives what the full parser gives", () => {
  const pieces = fc.constantFrom("cn=", ",ou=", ", dc=", "a", "b", "C3", ...' ,=+;"\\é\n');
  holds(
    fc.property(fc.array(pieces), (pieces) => {
      const text = `cn=${pieces.join("")}`;
      expect(nameValues(text)).toEqual(parseName(text)?.flatMap((step) => step.map(({ value }) => value || null)));
    }),
    2000,
  );
});

test("names of any depth keep all their values", () => {
  for (let depth = 1; depth <= 20; depth++) {
    const values = Array.from({ length: depth }, (_, step) => `unit ${step}`);
    expect(nameValues(values.map((value) => `ou=${value}`).join())).toEqual(values);
  }
});

test("names whose parents differ in one letter, or are the same, each get their own values", () => {
  const unit = (at) => "a".repeat(at) + "b" + "a".repeat(29 - at);
  for (let round = 0; round < 2; round++) {
    for (let at = 0; at < 30; at++) {
      // Its caller may turn the list round.
      expect(nameValues(`cn=n${round},ou=${unit(at)}, dc=org`).reverse()).toEqual(["org", unit(at), `n${round}`]);
    }
  }
});
