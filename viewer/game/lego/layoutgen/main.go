// Command layoutgen writes layouts.txt from the source of the layouts, so that a filter can skip packets that cannot
// have a field. go generate runs it in the folder of that file.
package main

import (
	"go/ast"
	"go/build"
	"go/constant"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"brickshark/decode/lego/packet"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego"
)

const outputPath = "layouts.txt"

func main() {
	text, err := generate()
	if err == nil {
		err = os.WriteFile(outputPath, []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// source is the decoder's code, type-checked.
type source struct {
	files        *token.FileSet
	info         types.Info
	packages     map[string]*types.Package
	declarations map[types.Object]ast.Node
	others       types.Importer
}

func (s *source) Import(path string) (*types.Package, error) {
	folder, ours := strings.CutPrefix(path, "brickshark/")
	if !ours {
		return s.others.Import(path)
	} else if s.packages[path] != nil {
		return s.packages[path], nil
	}
	found, err := build.ImportDir(filepath.Join("../../..", folder), 0)
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, name := range found.GoFiles {
		file, err := parser.ParseFile(s.files, filepath.Join(found.Dir, name), nil, 0)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	s.packages[path], err = (&types.Config{Importer: s}).Check(path, s.files, files, &s.info)
	for _, file := range files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				s.declarations[s.info.Defs[n.Name]] = n
				return false
			case *ast.ValueSpec:
				for _, name := range n.Names {
					s.declarations[s.info.Defs[name]] = n
				}
			}
			return true
		})
	}
	return s.packages[path], err
}

// reader gathers the text constants in all the code that a layout can reach. That is more than its fields' names, which
// costs only time, and never less.
type reader struct {
	*source
	seen  map[types.Object]bool
	names map[string]bool
}

var looksLikeName = regexp.MustCompile(`^([A-Za-z][\w.]*|\([\w ]+\))$`)

func (r *reader) follow(object types.Object) {
	if function, isFunction := object.(*types.Func); isFunction {
		object = function.Origin()
	}
	declaration := r.declarations[object]
	if declaration == nil || r.seen[object] || object.Pkg().Name() == "wire" || strings.HasSuffix(object.Type().String(), "wire.Names") {
		return
	}
	r.seen[object] = true
	if object.Pkg().Name() == "ldf" {
		r.names[game.AnySetting] = true
	}
	ast.Inspect(declaration, r.visit)
}

func (r *reader) visit(n ast.Node) bool {
	expression, isExpression := n.(ast.Expr)
	if !isExpression {
		return true
	}
	known := r.info.Types[expression]
	if known.Value != nil && known.Value.Kind() == constant.String && looksLikeName.MatchString(constant.StringVal(known.Value)) {
		for name := range strings.SplitSeq(constant.StringVal(known.Value), ".") {
			r.names[name] = true
		}
	}
	if known.Type != nil && strings.HasSuffix(known.Type.String(), "wire.Names") && !known.IsType() {
		return false
	}
	switch n := n.(type) {
	case *ast.Ident:
		r.follow(r.info.Uses[n])
		for argument := range r.info.Instances[n].TypeArgs.Types() {
			r.followLayout(argument)
		}
		if method, isMethod := r.info.Uses[n].(*types.Func); isMethod && method.Signature().Recv() != nil &&
			types.IsInterface(method.Signature().Recv().Type()) && strings.Contains(method.Signature().Params().String(), "wire.Codec") {
			r.names[game.AnyField] = true
		}
	case *ast.CallExpr:
		r.visitCall(n)
	}
	return true
}

func (r *reader) visitCall(call *ast.CallExpr) {
	signature, _ := r.info.TypeOf(call.Fun).(*types.Signature)
	for i, argument := range call.Args {
		r.followLayout(r.info.TypeOf(argument))
		if signature != nil && i < signature.Params().Len() && r.isMadeUp(argument) {
			if parameter := signature.Params().At(i); parameter.Type().String() == "string" && slices.Contains([]string{"name", "path", "tag", ""}, parameter.Name()) {
				r.names[game.AnyField] = true
			}
		}
	}
}

// isMadeUp reports whether text is put together, or taken from a packet.
func (r *reader) isMadeUp(text ast.Expr) bool {
	switch text := text.(type) {
	case *ast.BinaryExpr:
		return r.info.Types[text].Value == nil
	case *ast.SelectorExpr:
		return text.Sel.Name == "Value"
	case *ast.CallExpr:
		return strings.HasPrefix(types.ExprString(text.Fun), "fmt.")
	}
	return false
}

func (r *reader) followLayout(of types.Type) {
	if of == nil {
		return
	}
	if method, _, _ := types.LookupFieldOrMethod(of, true, nil, "Wire"); method != nil {
		r.follow(method)
		if _, isParameter := of.(*types.TypeParam); types.IsInterface(of) && !isParameter {
			r.names[game.AnyField] = true
		}
	}
}

func generate() (string, error) {
	s := &source{
		files: token.NewFileSet(), packages: map[string]*types.Package{}, declarations: map[types.Object]ast.Node{},
		info: types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Instances: map[*ast.Ident]types.Instance{},
		},
	}
	s.others = importer.ForCompiler(s.files, "gc", func(path string) (io.ReadCloser, error) {
		compiled, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(compiled)))
	})
	methods := map[string]string{lego.ReplicaLayout: "Describe"}
	for _, registration := range packet.All() {
		methods[lego.LayoutName(registration.New())] = "Wire"
	}
	var file strings.Builder
	for _, layout := range slices.Sorted(maps.Keys(methods)) {
		folder, typeName, _ := strings.Cut(layout, ".")
		in, err := s.Import("brickshark/decode/lego/" + folder)
		if err != nil {
			return "", err
		}
		method, _, _ := types.LookupFieldOrMethod(in.Scope().Lookup(typeName).Type(), true, in, methods[layout])
		r := reader{s, map[types.Object]bool{}, map[string]bool{}}
		r.follow(method)
		delete(r.names, "")
		file.WriteString(strings.Join(append([]string{layout}, slices.Sorted(maps.Keys(r.names))...), ",") + "\n")
	}
	return file.String(), nil
}
