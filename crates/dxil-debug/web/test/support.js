import path from "node:path";

const root = path.resolve(import.meta.dirname, "../../../..");

/** The command under test. */
export const dxil = process.env.DXIL ?? path.join(root, "target/debug/dxil");

export const fixtures = path.join(root, "crates/dxil/tests/fixtures/debug");
