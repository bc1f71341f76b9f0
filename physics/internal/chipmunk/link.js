// linkChipmunk gives a Go program the imports of imported_js.go. Call it before
// instantiating the program. go is its Go object, and solver an instance of solver.wasm.
globalThis.linkChipmunk = (go, solver) => {
	solver.exports._initialize();

	// A memory that grows leaves its old views empty.
	let goView = new Uint8Array(), solverView = new Uint8Array();
	const goBytes = () => goView.length ? goView : goView = new Uint8Array(go.mem.buffer);
	const solverBytes = () => solverView.length ? solverView : solverView = new Uint8Array(solver.exports.memory.buffer);
	// Addresses arrive signed.
	const copy = (to, toAddress, from, fromAddress, size) =>
		to.set(from.subarray(fromAddress >>> 0, (fromAddress >>> 0) + size), toAddress >>> 0);

	go.importObject.chipmunk = {
		...solver.exports,
		write: (address, from, size) => copy(solverBytes(), address, goBytes(), from, size),
		read: (address, to, size) => copy(goBytes(), to, solverBytes(), address, size),
	};
};
