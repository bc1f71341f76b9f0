//go:build ignore

// The module has no imports, so it cannot print or exit. A failed assertion traps instead.
void cpMessage(const char *condition, const char *file, int line, int is_error, int is_hard_error, const char *message, ...) {}

_Noreturn void abort(void) { __builtin_trap(); }
