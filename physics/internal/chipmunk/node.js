// Loaded by "node --require" before Go's wasm_exec_node.js, so that tests have Chipmunk.
const fs = require("node:fs");
require(`${process.env.GOROOT}/lib/wasm/wasm_exec.js`);
require("./link.js");

const solver = new WebAssembly.Module(fs.readFileSync(`${__dirname}/solver.wasm`));
globalThis.Go = class extends Go {
	constructor() {
		super();
		linkChipmunk(this, new WebAssembly.Instance(solver));
	}
};
