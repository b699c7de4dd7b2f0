package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"reflect"
	"strings"
)

// source is what reflection cannot tell about a package.
type source struct {
	constants map[string][]string  // quoted, by the name of their string type
	comments  map[[2]string]string // by type and field; the type's own has no field
}

// comment is that of a field, or of the type if field is "", as a line of TypeScript.
func (t *translator) comment(indent string, goType reflect.Type, field string) string {
	name, _, _ := strings.Cut(goType.Name(), "[")
	words := strings.Fields(t.sourceOf(goType).comments[[2]string{name, field}])
	if len(words) == 0 {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(strings.Join(words, " "), "*/", "* /") + " */\n"
}

func (t *translator) sourceOf(goType reflect.Type) *source {
	path := goType.PkgPath()
	if t.sources[path] == nil {
		t.sources[path] = &source{constants: map[string][]string{}, comments: map[[2]string]string{}}
		if path != "" {
			t.err = errors.Join(t.err, t.sources[path].read(path))
		}
	}
	return t.sources[path]
}

func (s *source) read(path string) error {
	list, err := exec.Command("go", "list", "-f", "{{range .GoFiles}}{{$.Dir}}/{{.}}\n{{end}}", path).Output()
	if err != nil {
		return fmt.Errorf("listing the files of %s: %w", path, err)
	}
	for name := range strings.Lines(string(list)) {
		file, err := parser.ParseFile(token.NewFileSet(), strings.TrimSpace(name), nil, parser.ParseComments)
		if err != nil {
			return err
		}
		for _, declaration := range file.Decls {
			if group, isGroup := declaration.(*ast.GenDecl); isGroup {
				s.note(group)
			}
		}
	}
	return nil
}

func (s *source) note(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, value := range spec.Values {
				if literal, isLiteral := value.(*ast.BasicLit); isLiteral && group.Tok == token.CONST {
					s.constants[fmt.Sprint(spec.Type)] = append(s.constants[fmt.Sprint(spec.Type)], literal.Value)
				}
			}
		case *ast.TypeSpec:
			s.comments[[2]string{spec.Name.Name}] = cmp.Or(spec.Doc, group.Doc).Text()
			if body, isStruct := spec.Type.(*ast.StructType); isStruct {
				for _, field := range body.Fields.List {
					for _, name := range field.Names {
						s.comments[[2]string{spec.Name.Name, name.Name}] = field.Comment.Text()
					}
				}
			}
		}
	}
}
