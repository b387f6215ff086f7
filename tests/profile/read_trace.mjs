// Reads trace events with the engine of Chrome's performance panel, and prints the tree of slices
// that it finds on the 6809's track. Arguments: the folder that holds node_modules, and the trace.
import fs from "node:fs";
import {pathToFileURL} from "node:url";

const [folder, trace] = process.argv.slice(2);
const engine = pathToFileURL(`${folder}/node_modules/@paulirish/trace_engine/`);
await import(new URL("analyze-trace.mjs", engine)); // for its polyfills
const {TraceModel} = await import(new URL("models/trace/trace.js", engine));

const model = TraceModel.Model.createWithAllHandlers();
await model.parse(JSON.parse(fs.readFileSync(trace, "utf8")).traceEvents);
const {tree} = model.parsedTrace().data.Renderer.processes.get(1).threads.get(1);
const plain = node => [node.entry.name, node.entry.dur, node.children.map(plain)];
console.log(JSON.stringify([...tree.roots].map(plain)));
