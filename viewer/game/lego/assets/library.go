// Package assets finds what the user's game client draws for each LOT: its mesh, or else its bricks. It is not public
// API and may change.
package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/client"
	"brickshark/decode/lego/gamedata/kfm"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/nif"
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/world3d"
	"brickshark/world3d/lego/props"
	"brickshark/world3d/render"
)

const brickFolder = "brickmodels"

// packedBrickFolders is where the game has brick models. Packs cannot be searched by name, so these are tried.
var packedBrickFolders = []string{"", "ndmade", "lup", "pettaming", "auramar", "njhub", "nexustower", "ftcommunityitems", "simclienttest"}

// Assembler gives parts their shapes and colours, and counts those of unknown shape.
type Assembler func(parts []lxfml.Part) (model *render.Model, unknown int)

// Library is a render.Shapes.
type Library struct {
	tables   *gamedata.Tables
	folder   *client.Folder
	assemble Assembler

	assets         map[string]gamedata.Asset // by the names that Find gave
	coverages      map[string]props.Coverage // by texture
	unseenSpawners map[uint16]map[int64]bool
	dropped        *nif.Mesh // what every actor is, if the user opened a mesh on its own
}

// New takes a folder that may be nil.
func New(tables *gamedata.Tables, folder *client.Folder, assemble Assembler) *Library {
	if folder == nil {
		folder = client.Open(nil)
	}
	return &Library{
		tables: tables, folder: folder, assemble: assemble,
		assets: map[string]gamedata.Asset{}, coverages: map[string]props.Coverage{}, unseenSpawners: map[uint16]map[int64]bool{},
	}
}

// OfMesh is a library in which every actor has one mesh. Its textures are looked for in the folder, which may be nil.
func OfMesh(mesh *nif.Mesh, folder *client.Folder) *Library {
	l := New(gamedata.New(), folder, nil)
	l.dropped = mesh
	return l
}

// Find names an actor's shape.
func (l *Library) Find(actor *world3d.Actor) (name string, invisible bool) {
	if l.dropped != nil {
		return "The mesh", false
	}
	if l.isInvisible(actor) {
		return "", true
	}
	asset := l.tables.Assets.Rows()[actor.Template]
	if asset.File == "" {
		return "", false
	}
	name = asset.File + "\n" + asset.LXFMLFolder
	l.assets[name] = asset
	return name, false
}

// Read gives a shape that Find named.
func (l *Library) Read(name string) render.Shape {
	if l.dropped != nil {
		shape := l.shapeOfMesh(name, l.dropped)
		shape.Source = fmt.Sprintf("%d triangle(s) in the finest of %d level(s) of detail", l.dropped.Triangles(0), l.dropped.Levels)
		return shape
	}
	asset := l.assets[name]
	meshFile, shape, err := l.readAsset(asset.File)
	if err == nil {
		return shape
	}
	why := "is not in the client's folder"
	if !errors.Is(err, fs.ErrNotExist) {
		why, shape.Notices = "cannot be read", []string{sentence(err)}
	}
	for _, file := range l.brickFiles(asset) {
		standIn, err := l.readFile(file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			shape.Notices = append(shape.Notices, sentence(err))
		}
		if standIn.Model != nil {
			standIn.Source += fmt.Sprintf(". It stands in for %s, which %s", meshFile, why)
			standIn.Notices = append(shape.Notices, standIn.Notices...)
			return standIn
		}
	}
	shape.Source = fmt.Sprintf("a marker, since %s %s", meshFile, why)
	return shape
}

func sentence(err error) string {
	return "The game client has a bad file: " + err.Error() + "."
}

// readAsset follows an animation set to its mesh. It also says which file it came to.
func (l *Library) readAsset(file string) (last string, shape render.Shape, err error) {
	data, err := l.folder.ReadFile(file)
	if err != nil {
		return file, shape, err
	}
	if !kfm.Sniff(data) {
		shape, err = l.parse(file, data)
		return file, shape, err
	}
	set, err := kfm.Parse(data)
	if err == nil {
		last, err = set.MeshPath(file)
	}
	if err != nil {
		return file, shape, fmt.Errorf("%s: %w", file, err)
	}
	last = gamedata.NormalPath(last)
	shape, err = l.readFile(last)
	return last, shape, err
}

func (l *Library) readFile(file string) (render.Shape, error) {
	data, err := l.folder.ReadFile(file)
	if err != nil {
		return render.Shape{}, err
	}
	return l.parse(file, data)
}

// parse goes by content, since some of the game's .nif files hold LXFML.
func (l *Library) parse(file string, data []byte) (render.Shape, error) {
	if len(data) <= sd0.MaxModelSize && lxfml.Sniff(data[:min(len(data), gamedata.SniffSize)]) {
		model, err := lxfml.Parse(data)
		if err != nil {
			return render.Shape{}, fmt.Errorf("%s: %w", file, err)
		}
		return l.shapeOfBricks(file, model), nil
	}
	mesh, err := nif.Parse(data)
	if err != nil {
		return render.Shape{}, fmt.Errorf("%s: %w", file, err)
	}
	return l.shapeOfMesh(file, mesh), nil
}

func (l *Library) shapeOfMesh(file string, mesh *nif.Mesh) render.Shape {
	shape := render.Shape{Source: file, Prop: props.Of(mesh, l.pictures(file, mesh)), Notices: about(file, mesh.Notices)}
	if len(mesh.Shapes) == 0 {
		shape.Source = fmt.Sprintf("a marker, since %s has no triangles to draw", file)
	}
	return shape
}

func (l *Library) shapeOfBricks(file string, parsed *lxfml.Model) render.Shape {
	if len(parsed.Parts) == 0 {
		return render.Shape{Source: fmt.Sprintf("a marker, since %s has no bricks", file)}
	}
	model, unknown := l.assemble(parsed.Parts)
	source := fmt.Sprintf("%s, of %d bricks", file, len(parsed.Parts))
	if unknown > 0 {
		source += fmt.Sprintf(" (%d of no known shape)", unknown)
	}
	return render.Shape{Model: model, Source: source, Notices: about(file, parsed.Notices)}
}

func about(file string, notices []string) []string {
	if len(notices) == 0 {
		return nil
	}
	return []string{file + ": " + strings.Join(notices, " ")}
}

// brickFiles lists where an asset's LXFML may be, likeliest first.
func (l *Library) brickFiles(asset gamedata.Asset) (files []string) {
	name := strings.TrimSuffix(path.Base(asset.File), path.Ext(asset.File)) + ".lxfml"
	candidates := []string{path.Join(path.Dir(asset.File), name), path.Join(brickFolder, asset.LXFMLFolder, name)}
	for _, folder := range packedBrickFolders {
		candidates = append(candidates, path.Join(brickFolder, folder, name))
	}
	for _, file := range append(candidates, l.folder.Named(name)...) {
		if strings.HasPrefix(file, brickFolder+"/") && file != asset.File && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}
