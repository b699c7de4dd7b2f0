package all_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// gameFolders names each game's folder in every layer.
func gameFolders(packages map[string][]string) (folders []string) {
	for path := range packages {
		folder, isBelow := strings.CutPrefix(path, "viewer/game/")
		if isBelow && folder != "all" && !strings.Contains(folder, "/") {
			folders = append(folders, folder)
		}
	}
	return folders
}

// dependencies lists all that each of our packages depends on, by path within the module. Tests do not count.
func dependencies(t *testing.T) map[string][]string {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "brickshark/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(listing)) {
		var ours []string
		for _, path := range strings.Fields(line) {
			if inModule, is := strings.CutPrefix(path, "brickshark/"); is {
				ours = append(ours, inModule)
			}
		}
		packages[ours[0]] = ours[1:]
	}
	return packages
}

func gameOf(path string, games []string) string {
	for _, folder := range strings.Split(path, "/") {
		if slices.Contains(games, folder) {
			return folder
		}
	}
	return ""
}

// joinsGames reports whether a package may know every game: the list, the public API, the programs and test support.
func joinsGames(path string) bool {
	return strings.HasPrefix(path, "viewer/game/all") || path == "viewer" || path == "viewer/page/tsgen" ||
		layerOf(path) >= slices.Index(layers, "wasm") || strings.HasSuffix(path, "test")
}

func TestNoPackageDependsOnAGameThatIsNotItsOwn(t *testing.T) {
	packages := dependencies(t)
	games := gameFolders(packages)
	if !slices.Contains(games, "lego") || packages["viewer/index"] == nil {
		t.Fatalf("the listing has the games %q among %d packages", games, len(packages))
	}
	for path, needed := range packages {
		for _, other := range needed {
			if game := gameOf(other, games); game != "" && game != gameOf(path, games) && !joinsGames(path) {
				t.Errorf("%s depends on %s", path, other)
			}
		}
	}
}

// layers are the top folders. Each may import only itself and those before it.
var layers = []string{"decode", "bundle", "world3d", "viewer", "static", "wasm", "cmd"}

func layerOf(path string) int {
	top, _, _ := strings.Cut(path, "/")
	return slices.Index(layers, top)
}

func TestImportsPointOneWay(t *testing.T) {
	for path, needed := range dependencies(t) {
		for _, other := range needed {
			if layerOf(other) > layerOf(path) && !strings.HasSuffix(path, "test") {
				t.Errorf("%s depends on %s", path, other)
			}
		}
	}
}
