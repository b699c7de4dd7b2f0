//go:build ignore

// Command archive packs a folder as OUT.zip or OUT.tar.gz, under one folder named like OUT. `make dist` uses it so
// that it needs no zip program.
package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	if err := pack(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func pack(folder, out string) error {
	root, err := os.MkdirTemp("", "archive")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	name := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(out), ".zip"), ".tar.gz")
	if err := os.CopyFS(filepath.Join(root, name), os.DirFS(folder)); err != nil {
		return err
	}
	file, err := os.Create(out)
	if err != nil {
		return err
	}
	if strings.HasSuffix(out, ".zip") {
		archive := zip.NewWriter(file)
		return errors.Join(archive.AddFS(os.DirFS(root)), archive.Close(), file.Close())
	}
	compressor := gzip.NewWriter(file)
	archive := tar.NewWriter(compressor)
	return errors.Join(archive.AddFS(os.DirFS(root)), archive.Close(), compressor.Close(), file.Close())
}
