package viewer_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"

	"brickshark/decode/fixtures"
)

// declaredPackages gives the packages that it holds, and asks rest for the others.
type declaredPackages struct {
	byPath map[string]*types.Package
	rest   types.Importer
}

func (d declaredPackages) Import(path string) (*types.Package, error) {
	if declared := d.byPath[path]; declared != nil {
		return declared, nil
	}
	return d.rest.Import(path)
}

func openCompiled(path string) (io.ReadCloser, error) {
	file, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
	if err != nil {
		return nil, err
	}
	return os.Open(strings.TrimSpace(string(file)))
}

// The released API is kept as declarations in Go, so it needs no history and suits any version of the compiler.
func TestReleasedGoAPIIsStillThere(t *testing.T) {
	files := token.NewFileSet()
	compiled := importer.ForCompiler(files, "gc", openCompiled)
	declared := declaredPackages{map[string]*types.Package{}, compiled}
	released, current := &apidiff.Module{Path: "brickshark"}, &apidiff.Module{Path: "brickshark"}
	for _, name := range []string{"bundle", "viewer"} {
		path := "brickshark/" + name
		source := fixtures.Must(parser.ParseFile(files, "testdata/released/"+name+".go.txt", nil, 0))
		checker := types.Config{Importer: declared, IgnoreFuncBodies: true}
		declared.byPath[path] = fixtures.Must(checker.Check(path, files, []*ast.File{source}, nil))
		released.Packages = append(released.Packages, declared.byPath[path])
		current.Packages = append(current.Packages, fixtures.Must(compiled.Import(path)))
	}
	for _, change := range apidiff.ModuleChanges(released, current).Changes {
		if !change.Compatible {
			t.Error(change.Message)
		}
	}
}
