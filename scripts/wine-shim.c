// Three things that Go programs need and wine lacks, so that the tests can run the very .exe that ships.
// scripts/wine.sh builds this as bcryptprimitives.dll, which Go loads first of all.
#include <winsock2.h>
#include <windows.h>
#include <ntsecapi.h>
#include <string.h>

// Wine 8 has no ProcessPrng.
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, (ULONG)size); }

// Go switches off two kinds of error on each UDP socket, and gives up if it can't. Wine has neither the switches nor the errors.
static int WSAAPI lenient_ioctl(SOCKET s, DWORD code, void *in, DWORD in_size, void *out, DWORD out_size, DWORD *returned,
                                WSAOVERLAPPED *overlapped, LPWSAOVERLAPPED_COMPLETION_ROUTINE done) {
	const DWORD udp_connreset = _WSAIOW(IOC_VENDOR, 12), udp_netreset = _WSAIOW(IOC_VENDOR, 15);
	if (code == udp_connreset || code == udp_netreset) return 0;
	return WSAIoctl(s, code, in, in_size, out, out_size, returned, overlapped, done);
}

// Go deletes a folder's files in an older way where the newer one is "not supported". Wine 8 calls it "not implemented".
typedef LONG(WINAPI *set_information)(HANDLE, void *, void *, ULONG, ULONG);
static LONG WINAPI plain_set_information(HANDLE file, void *status, void *in, ULONG size, ULONG kind) {
	const LONG not_implemented = 0xC0000002, not_supported = 0xC00000BB;
	set_information set = (set_information)GetProcAddress(GetModuleHandle("ntdll.dll"), "NtSetInformationFile");
	LONG result = set(file, status, in, size, kind);
	return result == not_implemented ? not_supported : result;
}

static FARPROC WINAPI look_up(HMODULE module, LPCSTR name) {
	if (!IS_INTRESOURCE(name) && strcmp(name, "WSAIoctl") == 0) return (FARPROC)lenient_ioctl;
	if (!IS_INTRESOURCE(name) && strcmp(name, "NtSetInformationFile") == 0) return (FARPROC)plain_set_information;
	return GetProcAddress(module, name);
}

// Go finds both with GetProcAddress, so the program's import of that is replaced.
BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *reserved) {
	if (reason != DLL_PROCESS_ATTACH) return TRUE;
	char *base = (char *)GetModuleHandle(NULL);
	IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
	IMAGE_IMPORT_DESCRIPTOR *library = (void *)(base + headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress);
	FARPROC original = GetProcAddress(GetModuleHandle("kernel32.dll"), "GetProcAddress");
	for (; library->Name; library++) {
		for (FARPROC *slot = (FARPROC *)(base + library->FirstThunk); *slot; slot++) {
			DWORD was;
			if (*slot == original && VirtualProtect(slot, sizeof *slot, PAGE_READWRITE, &was)) *slot = (FARPROC)look_up;
		}
	}
	return TRUE;
}
