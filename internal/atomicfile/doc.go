// Package atomicfile is the project's one way to replace and to lock a file on a disk. It is apart from the game's
// userfiles because the key file and the message generator, which know no game, use it too.
package atomicfile
