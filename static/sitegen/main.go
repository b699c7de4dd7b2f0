//go:build !js

// Command sitegen builds the site into each folder that it is given. Run it from the repository's root.
//
// Every file but index.html and the service worker has a hash of its content in its name, so that a cache never mixes
// two releases.
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// site is file contents by path.
type site map[string][]byte

func main() {
	log.SetFlags(0)
	log.SetPrefix("sitegen: ")
	files := site{}
	if err := files.build(); err != nil {
		log.Fatal(err)
	}
	for _, folder := range os.Args[1:] {
		if err := files.write(folder); err != nil {
			log.Fatal(err)
		}
	}
}

func (s site) addAsset(name string, content []byte) string {
	extension := path.Ext(name)
	hash := sha256.Sum256(content)
	name = fmt.Sprintf("assets/%s-%x%s", strings.TrimSuffix(name, extension), hash[:5], extension)
	s[name] = content
	return name
}

func (s site) build() error {
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	engine, engineErr := s.addProgram("engine")
	importers, importersErr := s.addImporters()
	if err := errors.Join(engineErr, importersErr); err != nil {
		return err
	}
	// These become constants in the page's script.
	urls := map[string]string{"ENGINE_URL": strconv.Quote(engine), "IMPORTER_URLS": importers}
	options := api.BuildOptions{
		Alias: map[string]string{"go-runtime": filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js")},
	}
	worker, err := bundle("static/src/engine/worker.ts", options)
	if err != nil {
		return err
	}
	urls["WORKER_URL"] = strconv.Quote(s.addAsset("worker.js", worker))

	script, scriptErr := bundle("static/src/main.ts", api.BuildOptions{Define: urls})
	style, styleErr := bundle("static/styles/main.css", api.BuildOptions{})
	icon, iconErr := os.ReadFile("static/icon.svg")
	page, pageErr := os.ReadFile("static/index.html")
	s["index.html"] = []byte(strings.NewReplacer(
		"src/main.ts", s.addAsset("main.js", script),
		"styles/main.css", s.addAsset("main.css", style),
		"icon.svg", s.addAsset("icon.svg", icon),
	).Replace(string(page)))
	if err := errors.Join(scriptErr, styleErr, iconErr, pageErr); err != nil {
		return err
	}
	return s.addServiceWorker(importers)
}

// addImporters gives each one's URL by the name of its folder, as JSON.
func (s site) addImporters() (string, error) {
	folders, err := os.ReadDir("wasm/importer")
	if err != nil {
		return "", err
	}
	urls := map[string]string{}
	for _, folder := range folders {
		if urls[folder.Name()], err = s.addProgram("importer/" + folder.Name()); err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(urls)
	return string(text), err
}

// addServiceWorker names the release after the page, which through the hashes in it stands for every asset.
func (s site) addServiceWorker(importers string) error {
	release := fmt.Sprintf("%.8x", sha256.Sum256(s["index.html"]))
	s["index.html"] = bytes.Replace(s["index.html"], []byte("<html"), fmt.Appendf(nil, "<html data-release=%q", release), 1)
	integrity := map[string]string{}
	for name, content := range s {
		if hash := sha256.Sum256(content); name != "index.html" {
			integrity[name] = "sha256-" + base64.StdEncoding.EncodeToString(hash[:])
		}
	}
	files, err := json.Marshal(integrity)
	if err != nil {
		return err
	}
	s["service-worker.js"], err = bundle("static/src/features/hosting/service/worker.ts", api.BuildOptions{
		Define: map[string]string{"RELEASE": strconv.Quote(release), "FILES": string(files), "IMPORTER_URLS": importers},
	})
	return err
}

// addProgram compiles a folder of wasm. It keeps Go's output between runs, so that Go can skip linking when nothing changed.
func (s site) addProgram(folder string) (url string, err error) {
	name := strings.ReplaceAll(folder, "/", "_")
	out := filepath.Join("dist", "wasm", name+".wasm")
	arguments := []string{"build", "-trimpath", "-ldflags=-s -w", "-o", out}
	level := gzip.DefaultCompression
	if folder == "engine" { // which every first visit downloads
		arguments, level = append(arguments, inliningFlags()...), gzip.BestCompression
	}
	command := exec.Command("go", append(arguments, "./wasm/"+folder)...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := command.Run(); err != nil {
		return "", fmt.Errorf("compiling wasm/%s: %w", folder, err)
	}
	packed, err := gzipped(out, level)
	// Not .gz, which some hosts declare as an encoding, so that the browser would inflate it before the worker does.
	return s.addAsset(name+".gzip", packed), err
}

// gzipped keeps its result beside the file, for as long as the file stays the same.
func gzipped(file string, level int) ([]byte, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	// A gzip file ends in the checksum and the size of what it holds.
	ending := binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(content))
	ending = binary.LittleEndian.AppendUint32(ending, uint32(len(content)))
	if kept, _ := os.ReadFile(file + ".gz"); bytes.HasSuffix(kept, ending) {
		return kept, nil
	}
	var packed bytes.Buffer
	packer, err := gzip.NewWriterLevel(&packed, level)
	if err != nil {
		return nil, err
	}
	_, err = packer.Write(content)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), errors.Join(err, os.WriteFile(file+".gz", packed.Bytes(), 0o644))
}

// oldestBrowsers are those that docs/hosting.md names. The styles get the prefixes that they need.
var oldestBrowsers = []api.Engine{
	{Name: api.EngineChrome, Version: "120"}, {Name: api.EngineFirefox, Version: "125"}, {Name: api.EngineSafari, Version: "17.4"},
}

func bundle(entry string, options api.BuildOptions) ([]byte, error) {
	options.EntryPoints, options.Bundle, options.Target = []string{entry}, true, api.ES2022
	options.MinifyWhitespace, options.MinifySyntax, options.MinifyIdentifiers = true, true, true
	options.Engines = oldestBrowsers
	options.LogLevel = api.LogLevelWarning
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("%s does not build", entry)
	}
	return result.OutputFiles[0].Contents, nil
}

func (s site) write(folder string) error {
	assets := filepath.Join(folder, "assets")
	if err := errors.Join(os.RemoveAll(assets), os.MkdirAll(assets, 0o755)); err != nil {
		return err
	}
	for name, content := range s {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
