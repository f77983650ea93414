import type { Progress } from "../engine/run-options.js";
import { counted, grouped } from "../statistics/figures.js";
import { type Screen, screenOf } from "./terminal.js";

const FRAME_MILLIS = 100;
/** A run that is over by then shows no bar at all. */
const FIRST_FRAME_MILLIS = 300;
/** Before either, the pace is mostly that of starting up, and says little about the time left. */
const TELLING_SHARE = 0.05;
const TELLING_SECONDS = 20;
const NARROWEST_BAR = 8;
const WIDEST_BAR = 40;
const CLEAR_LINE = "\r\x1b[K";

function duration(seconds: number): string {
  const whole = Math.ceil(seconds);
  return whole < 120 ? `${whole} s` : `${Math.round(whole / 60)} min`;
}

/** The share of the input that is read, if its size is known. */
function shareDone({ bytes, totalBytes }: Progress): number | undefined {
  return totalBytes ? Math.min(bytes / totalBytes, 1) : undefined;
}

/** Never as wide as the screen, where it would wrap and could not be drawn over. The last figures go first. */
export function progressLine(progress: Progress, seconds: number, { width, paint }: Screen): string {
  const share = shareDone(progress);
  const figures = [
    ...(share === undefined ? [] : [`${Math.floor(share * 100)}%`.padStart(4)]),
    counted(progress.records, "record"),
    `${grouped(progress.rejected)} rejected`,
    share && (share >= TELLING_SHARE || seconds >= TELLING_SECONDS)
      ? `${duration((seconds * (1 - share)) / share)} left`
      : duration(seconds),
  ];
  const barWidth = share === undefined ? 0 : Math.min(Math.max(Math.floor(width / 4), NARROWEST_BAR), WIDEST_BAR);
  while (figures.length > 0 && barWidth + figures.join("  ").length + 2 > width) figures.pop();
  if (share === undefined) return figures.join("  ");
  if (figures.length === 0) return "";
  const done = Math.round(share * barWidth);
  return `${paint("cyan", "█".repeat(done))}${paint("dim", "░".repeat(barWidth - done))} ${figures.join("  ")}`;
}

/** One line of a terminal, drawn over and over. */
export class ProgressBar {
  private readonly start = performance.now();
  private nextFrame = this.start + FIRST_FRAME_MILLIS;
  private isShown = false;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  update(progress: Progress): void {
    const now = performance.now();
    if (now < this.nextFrame) return;
    this.nextFrame = now + FRAME_MILLIS;
    this.isShown = true;
    this.stream.write(CLEAR_LINE + progressLine(progress, (now - this.start) / 1000, screenOf(this.stream)));
  }

  clear(): void {
    if (this.isShown) this.stream.write(CLEAR_LINE);
    this.isShown = false;
  }
}
