import type { GateVerdict, RejectSample, Statistics } from "../../statistics/document.js";
import { counted } from "../../statistics/figures.js";
import { type Markup, markup } from "./markup.js";
import { gateText, gateTitle, samplesByEvent } from "./wording.js";

interface TestCase {
  readonly name: string;
  readonly text: string;
  readonly failure?: GateVerdict;
}

/** Only a failed gate is a failure, so that the report agrees with the exit code. */
export function junitReport(statistics: Statistics, samples: readonly RejectSample[]): string {
  const title = statistics.title ?? "rediscover";
  const gates = statistics.gates.map((gate) => ({
    name: gateTitle(gate),
    text: (gate.status === "warned" ? "Warning: " : "") + gateText(gate),
    ...(gate.status === "failed" && { failure: gate }),
  }));
  const checks = checkCases(statistics, samples);
  const suite = (name: string, cases: readonly TestCase[]): Markup =>
    markup`<testsuite name="${name}" ${totals(cases)} timestamp="${statistics.now.slice(0, 19)}">
      ${withOwnNames(cases).map((each) => testCase(`${title}.${name}`, each))}</testsuite>`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
    <testsuites name="${title}" ${totals([...gates, ...checks])} time="${statistics.timings.seconds.toFixed(3)}">
    ${suite("gates", gates)}
    ${suite("checks", checks)}
    </testsuites>\n`.source;
}

/** The macro's checks, and then the events that something else raised, such as a type or the reader. */
function checkCases({ actions, events }: Statistics, samples: readonly RejectSample[]): TestCase[] {
  const examples = samplesByEvent(samples);
  const caseOf = (name: string, event: string, rejected: number): TestCase => {
    const shown = rejected > 0 ? (examples.get(event) ?? []) : [];
    const lines = shown.map(({ sample, detail }) => `${sample.file}:${sample.line}: ${detail}`);
    return { name, text: [`${counted(rejected, "record")} rejected.`, ...lines].join("\n") };
  };
  const checks = actions.filter(({ check }) => check);
  const others = Object.entries(events).filter(([name]) => !checks.some(({ event }) => event === name));
  return [
    ...checks.map(({ event, description, counts }) => caseOf(description ?? event, event, counts.rejected ?? 0)),
    ...others.map(([event, count]) => caseOf(event, event, count)),
  ];
}

/** CI servers show only one of the cases that share a name. */
function withOwnNames(cases: readonly TestCase[]): TestCase[] {
  const uses = new Map<string, number>();
  return cases.map((each) => {
    const use = (uses.get(each.name) ?? 0) + 1;
    uses.set(each.name, use);
    return use === 1 ? each : { ...each, name: `${each.name} (${use})` };
  });
}

function totals(cases: readonly TestCase[]): Markup {
  return markup`tests="${cases.length}" failures="${cases.filter(({ failure }) => failure).length}" errors="0"`;
}

function testCase(classname: string, { name, text, failure }: TestCase): Markup {
  const body = failure
    ? markup`<failure type="${failure.metric}" message="${failure.message}">${text}</failure>`
    : markup`<system-out>${text}</system-out>`;
  return markup`<testcase classname="${classname}" name="${name}" time="0">${body}</testcase>\n`;
}
