import type { AttributeStatistics } from "../../statistics/document.js";
import { Profile } from "../../statistics/profile.js";
import { DEFAULT_TOP, type StatisticsSettings } from "../../statistics/settings.js";
import { restoredValues, type StoredProfile } from "../../statistics/stored-profile.js";

type Described = Record<string, AttributeStatistics>;

/** The attributes of all parts, lined up by name. One that a part lacks is empty in that part's records. */
export class MergedProfiles {
  private readonly byName = new Map<string, Profile>();
  /** Of each sensitive attribute, the figures of the parts in which it has values. */
  private readonly withheld = new Map<string, AttributeStatistics[]>();
  private records = 0;
  private parts = 0;

  /** `peers` is as for a Profile. */
  constructor(
    private readonly settings: StatisticsSettings,
    private readonly peers: number,
  ) {}

  get names(): string[] {
    return [...this.byName.keys()];
  }

  /** Those whose values the parts hold. */
  get profiles(): Profile[] {
    return [...this.byName.values()].filter(({ attribute }) => !attribute.sensitive);
  }

  add(stored: readonly StoredProfile[], described: Described = {}): void {
    for (const { attribute, filled, values } of stored) {
      const { name } = attribute;
      const profile = this.byName.get(name) ?? new Profile(attribute, this.settings, this.peers);
      this.byName.set(name, profile);
      profile.filled += filled;
      if (values) profile.merge({ filled: 0, empty: 0, ...restoredValues(values, this.parts) });
      else if (filled > 0) this.withheld.set(name, [...(this.withheld.get(name) ?? []), described[name]]);
    }
    if (stored.length > 0) this.records += stored[0].filled + stored[0].empty;
    for (const profile of this.byName.values()) profile.empty = this.records - profile.filled;
    this.parts++;
  }

  described(now: number): Described {
    const describe = (profile: Profile): AttributeStatistics => {
      const summary = profile.summary(this.settings.top ?? DEFAULT_TOP, now);
      const parts = this.withheld.get(profile.attribute.name);
      if (!parts) return summary;
      if (parts.length === 1) return { ...parts[0], empty: summary.empty };
      return { ...summary, exact: false, distinct: parts.reduce((most, { distinct }) => Math.max(most, distinct), 0) };
    };
    return Object.fromEntries([...this.byName].map(([name, profile]) => [name, describe(profile)]));
  }
}
