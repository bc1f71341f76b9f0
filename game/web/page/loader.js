// The loader fetches and starts the game, and does what has to be done outside its canvas.
// scripts/web.sh joins it to Go's wasm_exec.js and Chipmunk's link.js.
(() => {
	"use strict";

	const maxFileBytes = 256 << 20; // as memfs.MaxFileBytes
	const warningMilliseconds = 15000;

	const assets = document.currentScript.dataset;
	const element = id => document.getElementById(id);
	const megabytes = bytes => (bytes / 1e6).toFixed(1);

	let warningTimer;

	// Ebitengine ignores the promise that a refusal rejects. The game asks again at the next click.
	const lockPointer = Element.prototype.requestPointerLock;
	Element.prototype.requestPointerLock = function (options) { lockPointer?.call(this, options)?.catch(() => {}); };

	// The game reads server and recording when it starts, sets onfile, and calls the functions.
	const loader = globalThis.loader = {
		server: null,
		recording: null,
		onfile: null,
		started() {
			element("splash").hidden = true;
			openDropped();
		},
		// problem is empty if the player quit.
		ended(problem) {
			document.exitPointerLock?.();
			document.querySelector("canvas")?.remove();
			element("splash").hidden = element("again").hidden = false;
			element("progress").hidden = true;
			element("status").textContent = problem || "You have left the game.";
			element("status").className = problem ? "problem" : "";
			loader.onfile = null;
		},
		warn(text) {
			element("warning").textContent = text;
			element("warning").hidden = false;
			clearTimeout(warningTimer);
			warningTimer = setTimeout(() => element("warning").hidden = true, warningMilliseconds);
		},
		chooseFile: () => element("chooser").click(),
	};

	function showProgress(text, share) {
		element("status").textContent = text;
		element("progress").value = share;
	}

	// lack says what the game needs and this browser hasn't got. WebRTC is needed only to join.
	function lack() {
		if (!globalThis.WebAssembly) {
			return "The game needs WebAssembly, which this browser lacks or has switched off.";
		}
		if (!globalThis.DecompressionStream) {
			return "This browser is too old for the game. Chrome 80, Firefox 113 and Safari 16.4 are the first that can load it.";
		}
		const graphics = document.createElement("canvas").getContext("webgl2");
		if (!graphics) {
			return "The game needs WebGL 2, which this browser lacks or has switched off. " +
				"Turn on hardware acceleration in its settings, or try another browser.";
		}
		graphics.getExtension("WEBGL_lose_context")?.loseContext();
		if (location.protocol === "file:") {
			return "A browser can't load the game straight from a folder. Serve the folder with any web server, and open its address.";
		}
		return "";
	}

	// download returns a stream of a file, and tells count how many bytes each piece has.
	async function download(url, what, count) {
		const response = await fetch(url).catch(() => {
			throw new Error(`${what} could not be fetched: its server does not answer, or does not share it with this page.`);
		});
		if (!response.ok) {
			throw new Error(`${what} could not be fetched: its server answered ${response.status} ${response.statusText}.`);
		}
		const total = Number(response.headers.get("Content-Length"));
		return response.body.pipeThrough(new TransformStream({
			transform(piece, out) {
				count(piece.length, total);
				out.enqueue(piece);
			},
		}));
	}

	// The modules are gzipped by the build and inflated here, so they are small from any file server.
	let loadedBytes = 0;
	async function compile(url) {
		const stream = await download(url, "The game", bytes => {
			loadedBytes += bytes;
			if (!element("progress").hidden) {
				showProgress(`Loading: ${megabytes(loadedBytes)} of ${megabytes(assets.bytes)} MB`, loadedBytes / assets.bytes);
			}
		});
		const inflated = new Response(stream.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
		return WebAssembly.compileStreaming(inflated).catch(cause => {
			throw new Error(`The game did not arrive whole, or this browser can't run it (${cause.message})`);
		});
	}

	// findServer returns null on a static site, which may answer any name with an error or with its own page.
	async function findServer() {
		const response = await fetch("server.json", { cache: "no-store" }).catch(() => null);
		if (!response || response.status === 429 || response.status >= 500) {
			throw new Error("The server is not answering just now. Try again in a moment.");
		}
		const about = response.ok ? await response.json().catch(() => null) : null;
		if (!about) {
			return null;
		}
		const folder = new URL(".", location);
		return {
			name: String(about.name ?? ""),
			locked: Boolean(about.locked),
			trust: about.trust ? String(about.fingerprint) : "",
			signal: String(about.signal ?? "offer"),
			address: folder.host + folder.pathname.replace(/\/$/, ""),
		};
	}

	const tooLarge = name => new Error(`${name} is too large: a page opens recordings of up to ${maxFileBytes >> 20} MiB.`);

	async function fetchRecording(url) {
		const name = url.split(/[?#]/)[0].split("/").pop() || "recording";
		let received = 0, refusal;
		const stream = await download(url, "The recording in the link", (bytes, total) => {
			received += bytes;
			if (Math.max(received, total) > maxFileBytes) {
				throw refusal = tooLarge(name);
			}
			showProgress(`Fetching the recording: ${megabytes(received)} MB`, total ? received / total : 0);
		});
		const buffer = await new Response(stream).arrayBuffer().catch(() => {
			throw refusal ?? new Error("The recording in the link did not arrive whole.");
		});
		return { name, bytes: new Uint8Array(buffer) };
	}

	// A file that is dropped while the game loads waits for it.
	let dropped = null;
	async function openDropped(file = dropped) {
		dropped = loader.onfile ? null : file;
		if (!file || dropped) {
			return;
		}
		try {
			if (file.size > maxFileBytes) {
				throw tooLarge(file.name);
			}
			const buffer = await file.arrayBuffer().catch(() => {
				throw new Error(`${file.name} can't be read. Is it a folder?`);
			});
			loader.onfile({ name: file.name, bytes: new Uint8Array(buffer) });
			document.querySelector("canvas").focus();
		} catch (problem) {
			loader.warn(problem.message);
		}
	}

	for (const kind of ["dragover", "dragleave", "drop"]) {
		addEventListener(kind, event => {
			event.preventDefault();
			event.stopPropagation();
			element("drop").hidden = kind !== "dragover";
			if (kind === "drop") {
				openDropped(event.dataTransfer.files[0]);
			}
		}, true);
	}
	element("chooser").addEventListener("change", event => {
		openDropped(event.target.files[0]);
		event.target.value = "";
	});
	element("again").addEventListener("click", () => location.reload());

	async function start() {
		const lacking = lack();
		if (lacking) {
			throw new Error(lacking);
		}
		showProgress("Loading", 0);
		const [game, solver, server] = await Promise.all([compile(assets.game), compile(assets.solver), findServer()]);
		loader.server = server;
		const named = [...new URLSearchParams(location.search)].find(([key]) => key.toLowerCase() === "replay")?.[1];
		if (named) {
			loader.recording = await fetchRecording(named);
		}
		showProgress("Starting", 1);

		const go = new Go();
		linkChipmunk(go, await WebAssembly.instantiate(solver));
		await go.run(await WebAssembly.instantiate(game, go.importObject));
		throw new Error("The game has crashed. The browser's console has the details. What was recorded until now is kept.");
	}

	start().catch(problem => loader.ended(problem.message));
})();
