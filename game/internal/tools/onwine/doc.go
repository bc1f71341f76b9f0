// Package onwine tests bin/hypersomnia.exe, as it ships, under wine. Its tests need the build tag "wine": see make test-wine.
package onwine
