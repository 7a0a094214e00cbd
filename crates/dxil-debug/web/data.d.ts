// What `src/page/mod.rs` writes into the page. Entries refer to each other by their positions.

/** A variable or a part of one: some of the cells, each of which holds one scalar. */
interface Part {
  type: number;
  first: number;
  stride: number;
}

interface SourceType {
  name: string;
  shape: "scalar" | "vector" | "matrix" | "array" | "struct";
  scalars: number;
  length: number;
  /** The label and place of each child of a value at cell 0. An array lists only its first. */
  children: [string, Part][];
}

interface Variable {
  name: string;
  part: Part;
  /** The statement that declares it, and the first that cannot see it. */
  scope: [number, number] | null;
}

/** A statement, with the calls that led there. */
interface Spot {
  frame: number;
  statement: number;
  file: number;
  line: number;
  lastLine: number;
  caller: number | null;
  depth: number;
}

interface Data {
  subject: string;
  notes: string[];
  byInstruction: boolean;
  /** Each line is pieces of a class and a text. A file that has no step has no lines. */
  files: { name: string; lines: [string, string][][] }[];
  types: SourceType[];
  variables: Variable[];
  statics: number[];
  frames: { name: string; variables: number[] }[];
  spots: Spot[];
  /** For each step: its spot, its last statement, and how many changes it has. */
  stepSpots: number[];
  stepStatements: number[];
  stepChanges: number[];
  /** The steps that go on with a line after a call. */
  resumedSteps: number[];
  changeCells: number[];
  changeValues: number[];
  /** The first two stand for uninitialized and optimized away. */
  values: string[];
}

/** What the panes can ask the page to do. */
interface Actions {
  go(step: number | undefined): void;
  watch(name: string, part: Part): void;
  toggleBreakpoint(file: number, line: number): void;
}
