//go:build !js

package window

import (
	"errors"
	"fmt"

	"github.com/atotto/clipboard"
)

// wheelNotch is what Ebitengine reports for one notch of the wheel.
const wheelNotch = 1

func mayCapture() bool { return true }

var errNoClipboard = errors.New("install xclip, xsel or wl-clipboard")

func writeClipboard(text string) error {
	if clipboard.Unsupported {
		return errNoClipboard
	}
	return clipboard.WriteAll(text)
}

func readClipboard() (string, error) {
	if clipboard.Unsupported {
		return "", errNoClipboard
	}
	text, err := clipboard.ReadAll()
	if err != nil {
		return "", fmt.Errorf("the clipboard holds no text (%w)", err)
	}
	return text, nil
}
