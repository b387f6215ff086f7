// node adapter_test.mjs NODE_FOLDER WYVERN, in the folder that adapter_test.py sets up.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import test from "node:test";

const [nodeFolder, wyvern] = process.argv.slice(2);
const { DebugClient } = createRequire(nodeFolder + "/")("@vscode/debugadapter-testsupport");
const LIVES = path.resolve("my game/lives.asm");
const PATIENCE = Number(process.env.PATIENCE ?? 60000);
const thread = { threadId: 1 };

class Editor extends DebugClient {
    console = "";

    // The client's own gives up after five seconds, and its timer outlives the test.
    async waitForEvent(name) {
        return (await once(this, name))[0];
    }

    async open(program, options = {}) {
        const initialized = this.waitForEvent("initialized");
        await this.launchRequest({ program, args: ["--headless"], ...options });
        await initialized;
    }

    async breakAt(file, ...breakpoints) {
        return (await this.setBreakpointsRequest({ source: { path: file }, breakpoints })).body.breakpoints;
    }

    // Sends a request, and gives the stop that follows it, with the frames there.
    async until(request, extra = {}) {
        const [{ body }] = await Promise.all([
            this.waitForEvent("stopped"), request && this.send(request, { ...thread, ...extra })]);
        const frames = (await this.stackTraceRequest(thread)).body.stackFrames;
        return { ...body, frames, line: frames[0].line };
    }

    async value(expression) {
        return parseInt((await this.evaluateRequest({ expression })).body.result);
    }

    async scope(name, frameId = 1) {
        const { scopes } = (await this.scopesRequest({ frameId })).body;
        return this.children(scopes.find(scope => scope.name === name));
    }

    async children({ variablesReference }) {
        const { variables } = (await this.variablesRequest({ variablesReference })).body;
        return { variablesReference, ...Object.fromEntries(variables.map(item => [item.name, item])) };
    }

    async finish(request) {
        const [exited] = await Promise.all([
            this.waitForEvent("exited"), this.waitForEvent("terminated"), this.send(request, thread)]);
        return exited.body.exitCode;
    }
}

function withEditor(name, body) {
    test(name, { timeout: PATIENCE }, async context => {
        const editor = new Editor(wyvern, "dap", "wyvern");
        editor.on("output", event => editor.console += event.body.output);
        await editor.start();
        const adapter = editor._adapterProcess;
        const closed = once(adapter, "close");
        let errors = "";
        adapter.stderr.on("data", text => errors += text);
        context.after(() => adapter.kill("SIGKILL"));
        const died = closed.then(status => assert.fail(`it ended with ${status}: ${errors}`));
        await Promise.race([editor.initializeRequest().then(() => body(editor, adapter)), died]);
        await editor.disconnectRequest();
        assert.deepEqual(await closed, [0, null], errors);
    });
}

withEditor("a breakpoint by line, with its calls", async editor => {
    await editor.open(LIVES);
    const set = await editor.breakAt(LIVES, { line: 11 }, { line: 99 }, { line: 9, condition: "a=" });
    assert.deepEqual(set.map(point => [point.verified, point.line]),
        [[true, 13], [false, undefined], [false, undefined]]);
    const stop = await editor.until("configurationDone");
    assert.deepEqual([stop.reason, stop.hitBreakpointIds], ["breakpoint", [set[0].id]]);
    assert.deepEqual(stop.frames.map(frame => [frame.name, frame.line, frame.source.path]),
        [["add_score", 13, LIVES], ["turn", 7, LIVES]]);
    await editor.breakAt(LIVES);
    assert.equal(await editor.finish("continue"), 0);
});

withEditor("the client's own way to a breakpoint", async editor => {
    await editor.hitBreakpoint({ program: LIVES, args: ["--headless"] }, { path: LIVES, line: 8 });
});

withEditor("conditions, counts and log messages", async editor => {
    await editor.open("lives.asm", { cwd: path.dirname(LIVES) });
    const points = [{ line: 8, logMessage: "score {[score].w}" }, { line: 6, hitCondition: "2" }];
    await editor.breakAt(LIVES, ...points);
    assert.equal((await editor.until("configurationDone")).frames[0].source.path, LIVES);
    assert.equal(await editor.value("[turns]"), 2);
    await editor.breakAt(LIVES, ...points, { line: 16, condition: "d == 6" });
    assert.equal((await editor.until("continue")).line, 6); // its count was kept
    assert.equal((await editor.until("continue")).line, 16);
    assert.match(editor.console, /^score 1\nscore 3\n$/m);
});

withEditor("steps forwards, and the same steps back", async editor => {
    await editor.open(LIVES, { stopOnEntry: true });
    const lines = [(await editor.until("configurationDone")).line];
    const steps = ["next", "next", "next", "next", "next", "next", "next", "next", "next", "stepIn",
        "stepIn", "stepOut"];
    for (const step of steps) {
        lines.push((await editor.until(step)).line);
    }
    assert.deepEqual(lines, [3, 4, 5, 6, 7, 8, 9, 5, 6, 7, 13, 14, 8]);
    for (lines.pop(); lines.length > 0;) {
        assert.equal((await editor.until("stepBack")).line, lines.pop());
    }
    assert.equal(await editor.value("[score].w"), 0);
});

withEditor("the use of a macro is a line, to stop at and to step over", async editor => {
    const file = path.resolve("macro.asm");
    fs.writeFileSync(file, ["bump macro", " inca", " incb", " endm", " org $4000", " bump", " bump",
        " bump", " sta lives", " rts", "lives equ $3000", ""].join("\n"));
    await editor.open(file);
    assert.equal((await editor.breakAt(file, { line: 6 }))[0].line, 6);
    const lines = stop => stop.frames.map(frame => frame.line);
    assert.deepEqual(lines(await editor.until("configurationDone")), [6]);
    assert.deepEqual(lines(await editor.until("next")), [7]);
    assert.deepEqual(lines(await editor.until("stepIn")), [3, 7]);
    await editor.breakAt(file, { line: 2 });
    assert.deepEqual(lines(await editor.until("continue")), [2, 8]);
    assert.deepEqual(lines(await editor.until("next")), [3, 8]);
    await editor.evaluateRequest({ expression: "lives = a + 4", context: "repl" });
    assert.equal((await editor.scope("Variables")).lives.value, "7 ($07)");
    await assert.rejects(editor.evaluateRequest({ expression: "a = 1", context: "hover" }));
});

withEditor("runs back to the last write and the last breakpoint", async editor => {
    await editor.open(LIVES);
    await editor.breakAt(LIVES, { line: 10 });
    await editor.until("configurationDone");
    const { variablesReference } = await editor.scope("Variables");
    const { dataId } = (await editor.send("dataBreakpointInfo", { variablesReference, name: "score" })).body;
    await editor.send("setDataBreakpoints", { breakpoints: [{ dataId, accessType: "write" }] });
    for (const score of [6, 3]) {
        assert.equal((await editor.until("reverseContinue")).reason, "data breakpoint");
        assert.equal(await editor.value("[score].w"), score);
    }
    await editor.send("setDataBreakpoints", { breakpoints: [] });
    await editor.setFunctionBreakpointsRequest({ breakpoints: [{ name: "turn" }] });
    assert.equal((await editor.until("reverseContinue")).line, 5);
    assert.equal(await editor.value("[turns]"), 1);
});

withEditor("shows and edits values", async editor => {
    await editor.open(LIVES);
    await editor.breakAt(LIVES, { line: 14 });
    await editor.until("configurationDone");
    const registers = await editor.scope("Registers");
    assert.equal(registers.B.value, "1 ($01)");
    assert.equal((await editor.scope("Variables")).lives.value, "3 ($03)");
    assert.match((await editor.scope("Stack"))["0,s"].value, /turn\+8/);
    assert.equal((await editor.children((await editor.scope("Chips")).SAM)).screen.value, "$0400");
    assert.match((await editor.scope("Last instructions"))["-2 turn+6"].value, /^bsr/);
    assert.match((await editor.evaluateRequest({ expression: "lives" })).body.result, /holds 3/);

    await editor.setVariableRequest({ ...registers, name: "B", value: "10 ($01)" });
    await editor.send("setExpression", { expression: "[score].w", value: "$100 + b" });
    await editor.send("writeMemory", { memoryReference: "turns", data: Buffer.from([7, 1]).toString("base64") });
    await editor.until("stepOut");
    const { data } = (await editor.send("readMemory", { memoryReference: "score", count: 4 })).body;
    assert.deepEqual([...Buffer.from(data, "base64")], [1, 20, 7, 1]);
    await assert.rejects(editor.send("setExpression", { expression: "a", value: "256" }), /fit/);
    await assert.rejects(editor.send("writeMemory", { memoryReference: "0x8000", data: "AA==" }), /ROM/);
    await assert.rejects(editor.evaluateRequest({ expression: "nothing" }), /'nothing'/);
});

withEditor("disassembles around an address", async editor => {
    await editor.open(LIVES);
    const { instructions } = (await editor.send("disassemble",
        { memoryReference: "0x4005", instructionOffset: -2, instructionCount: 3 })).body;
    assert.deepEqual(instructions.map(item => [item.address, item.line, item.instruction.slice(0, 3)]),
        [["0x4000", 3, "lda"], ["0x4002", 4, "sta"], ["0x4005", 5, "inc"]]);
    await editor.send("setInstructionBreakpoints", { breakpoints: [{ instructionReference: "0x4002" }] });
    assert.equal((await editor.until("configurationDone")).line, 4);
});

withEditor("a crash stops with its cause, in source that only the symbols have", async editor => {
    await editor.open(path.resolve("my game/buffer-over-stack.asm"), { args: ["--headless", "--engine"] });
    assert.equal((await editor.until("configurationDone")).reason, "exception");
    assert.match((await editor.exceptionInfoRequest(thread)).body.description, /overwrote the stack/);
    const { frames: [frame] } = await editor.until("stepBack");
    const { content } = (await editor.sourceRequest(frame.source)).body;
    assert.match(content.split("\n")[frame.line - 1], /\b(rts|puls)\b/);
});

withEditor("ends after --frames, with its clip", async editor => {
    await editor.open(undefined, { args: ["--headless", "--frames", "3", "--video", "clip.gif"] });
    assert.equal(await editor.finish("configurationDone"), 0);
    assert.match(fs.readFileSync("clip.gif", "latin1"), /^GIF89a/);
});

withEditor("pauses, and leaves the run's files when it is ended", async editor => {
    await editor.open(undefined, { args: ["--headless", "--demo", "shooter", "--frames", "9999999",
        "--dump", "0:16=dump"] });
    await editor.configurationDoneRequest();
    await assert.rejects(editor.nextRequest(thread), /running/);
    assert.equal((await editor.until("pause")).reason, "pause");
    assert.equal(await editor.finish("terminate"), 0);
    assert.equal(fs.statSync("dump").size, 16);
});

withEditor("steps through C by its lines", async editor => {
    const source = path.resolve("c/game.c");
    await editor.open(path.resolve("c/game.bin"));
    await editor.breakAt(source, { line: 9, condition: "i == 2", hitCondition: "==1" }, { line: 19 });
    const { frames } = await editor.until("configurationDone");
    assert.deepEqual(frames.slice(0, 2).map(frame => [frame.name, frame.line, frame.source.path]),
        [["game.c:helper", 9, source], ["main", 18, source]]);
    assert.deepEqual([await editor.value("i"), await editor.value("n - total")], [2, 19]);
    const locals = await editor.scope("Locals");
    assert.deepEqual([locals.n.value, locals.n.type], ["20 ($0014)", "int"]);
    await editor.setVariableRequest({ ...locals, name: "total", value: "-9" });
    assert.equal(await editor.value("total"), -9);
    assert.equal((await editor.until("next")).line, 8);
    assert.equal((await editor.until("next")).line, 9);
    assert.equal((await editor.until("stepOut")).line, 18);
    assert.equal((await editor.until("next")).line, 19);
    assert.equal(await editor.value("[score].w"), 190 - 10 + 4);
    assert.equal((await editor.scope("Variables")).lives.value, "3 ($03)");
    await editor.until("continue");
    assert.equal((await editor.until("stepBack")).line, 18);
    assert.equal(await editor.value("[lives]"), 2);
});

withEditor("a bad launch gets its cause, and another may follow", async editor => {
    fs.writeFileSync("bad.asm", " org $4000\n lda nowhere\n");
    await assert.rejects(editor.open("absent.asm"), /absent\.asm/);
    await assert.rejects(editor.open("bad.asm"), /bad\.asm:2/);
    await assert.rejects(editor.open(LIVES, { args: ["--colour"] }), /--colour/);
    await assert.rejects(editor.open(LIVES, { args: ["--help"] }));
    await assert.rejects(editor.open(LIVES, { args: "--headless" }), /list/);
    await assert.rejects(editor.open(LIVES, { args: ["--headless", "-b", "nowhere"] }), /nowhere/);
    await assert.rejects(editor.stackTraceRequest(thread), /launched/);
    await editor.open(LIVES);
    assert.equal(await editor.finish("configurationDone"), 0);
});

withEditor("a malformed message gets an error, and the adapter goes on", async (editor, adapter) => {
    const framed = text => `Content-Length: ${text.length}\r\n\r\n${text}`;
    let heard = "";
    adapter.stdout.on("data", text => heard += text);
    await editor.open(LIVES);
    for (const message of [framed("{oops"), framed(""), framed("[1]"), framed('{"type":"request"}'),
        framed('{"seq":900,"type":"request","command":"next","arguments":3}'), "hello\r\n\r\n",
        "Content-Length: -1\r\n\r\n{}", "Content-Length: 99999999999999999999\r\n\r\n{}",
        "Content-Size: 2\r\n\r\n{}", framed("[".repeat(100000))]) {
        heard = "";
        adapter.stdin.write(message);
        assert.equal(await editor.value("6*7"), 42);
        assert.equal(heard.match(/"success":false/g)?.length, 1, message.slice(0, 80));
    }
    await assert.rejects(editor.send("fly"), /no request/);
    await assert.rejects(editor.variablesRequest({ variablesReference: "all" }), /number/);
    await assert.rejects(editor.setBreakpointsRequest({}), /source/);
});

withEditor("the window and the editor share one debugger", async editor => {
    const xdotool = (...words) => execFileSync("xdotool", words, { encoding: "utf8", timeout: PATIENCE }).trim();
    await editor.open(LIVES, { args: [] });
    await editor.breakAt(LIVES, { line: 7 });
    assert.equal((await editor.until("configurationDone")).line, 7);
    const window = xdotool("search", "--sync", "--name", "paused at turn.6");
    xdotool("windowfocus", "--sync", window);
    const stopped = editor.until();
    xdotool("key", "F8");
    assert.equal((await stopped).line, 13);
    assert.equal((await editor.until("stepOut")).line, 8);
    assert.equal((await editor.until("stepBack")).line, 13);
    xdotool("search", "--sync", "--name", "paused at add_score,");
    const terminated = editor.waitForEvent("terminated");
    xdotool("key", "ctrl+q");
    await terminated;
});
