// Drives onnxruntime-web's WebAssembly backend for child.py: a line of JSON in, one out. Tensors pass as raw files.
import { readFileSync, writeFileSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";

const ARRAYS = {
  bool: Uint8Array,
  float16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
};
let ort, session;

const ACTIONS = {
  version() {
    ort = createRequire(join(process.argv[2], "package.json"))("onnxruntime-web");
    ort.env.wasm.numThreads = 1;
    return ort.env.versions.web;
  },

  async load({ folder, model, weights }) {
    await session?.release();
    session = undefined;
    const externalData = weights.map((path) => ({ path, data: readFileSync(join(folder, path)) }));
    const options = { executionProviders: ["wasm"], logSeverityLevel: 4, externalData };
    session = await ort.InferenceSession.create(readFileSync(join(folder, model)), options);
  },

  async run({ folder, inputs, outputs }) {
    const feed = inputs.map(([name, dtype, shape], index) => {
      const { buffer } = new Uint8Array(readFileSync(join(folder, `input${index}.bin`)));
      return [name, new ort.Tensor(dtype, new ARRAYS[dtype](buffer), shape)];
    });
    const results = await session.run(Object.fromEntries(feed));
    return outputs.map((name, index) => {
      writeFileSync(join(folder, `output${index}.bin`), results[name].data);
      return [results[name].type, results[name].dims];
    });
  },
};

console.log = console.info = console.error; // the standard output carries the replies
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  let reply;
  try {
    reply = { result: (await ACTIONS[request.action](request)) ?? null };
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error; // after a trap its memory cannot be trusted
    reply = { error: String(error).split("\nRequire stack")[0] };
  }
  writeSync(1, JSON.stringify(reply) + "\n");
}
