// A target has a `text`, and `isMet` of the medians of rediscover and of what it is compared with.
// It may have a `scale` for the ratios.

export const within = (factor) => ({ text: `≤ ${factor}×`, isMet: (ours, other) => ours.wall <= factor * other.wall });

export const fasterBy = (factor) => ({ ...within(1 / factor), text: `≤ ${(1 / factor).toFixed(2)}×` });

export const under = (seconds) => ({ text: `< ${seconds} s`, isMet: (ours) => ours.wall < seconds });

export const memoryWithin = (megabytes) => ({ text: `≤ ${megabytes} MB`, isMet: (ours) => ours.memory <= megabytes });

export const both = (a, b) => ({
  text: `${a.text}, ${b.text}`,
  isMet: (...figures) => a.isMet(...figures) && b.isMet(...figures),
});

export const perByteWithin = (factor) => ({
  text: `≤ ${factor}× per byte`,
  scale: (ours, other) => other.bytes / ours.bytes,
  isMet: (ours, other) => ours.wall / ours.bytes <= (factor * other.wall) / other.bytes,
});
