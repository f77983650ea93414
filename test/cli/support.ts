export const PEOPLE = "id,name,team\n1,Ada,red\n2,Bob,blue\n,Cy,red\n4,Di,red\n";
export const NEEDS_ID = { reject: [{ action: "reject-empty", attribute: "id", event: "no id" }] };
/** What would act on a terminal. */
export const CONTROLS = /(?!\n)[\p{Cc}\u202e]/u;

export const macroWith = (settings) => ({ version: 1, ...settings });
