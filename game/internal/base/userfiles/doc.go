// Package userfiles owns the user's files: where they live, how they are replaced without risk, and how the ones that
// people type are read. It imports no other package of the project.
package userfiles
