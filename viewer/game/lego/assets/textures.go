package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/dds"
	"brickshark/decode/lego/gamedata/nif"
	"brickshark/world3d/lego/props"
	"brickshark/world3d/prop"
)

// pictures says where each of a mesh's textures is, and reads none.
func (l *Library) pictures(meshFile string, mesh *nif.Mesh) map[*nif.Texture]props.Picture {
	pictures := map[*nif.Texture]props.Picture{}
	for i, texture := range mesh.Textures() {
		var picture props.Picture
		if texture.Embedded != nil {
			picture.Name = fmt.Sprintf("texture %d of %s", i+1, meshFile)
			picture.Read = func() (prop.Image, error) { return props.Image(texture.Embedded), nil }
		} else {
			picture.Name = gamedata.NormalPath(path.Dir(meshFile) + "/" + texture.Name)
			picture.Read = func() (prop.Image, error) { return l.readTexture(picture.Name, path.Dir(meshFile), texture.Name) }
		}
		picture.Coverage = func() props.Coverage { return l.coverage(picture) }
		pictures[texture] = picture
	}
	return pictures
}

// readTexture tries the path from the mesh's folder, the name as a DDS beside the mesh, and that name anywhere.
func (l *Library) readTexture(file, meshFolder, stored string) (prop.Image, error) {
	name := path.Base(gamedata.NormalPath(stored))
	name = strings.TrimSuffix(name, path.Ext(name)) + ".dds"
	failure := errors.New("it is not in the client's folder")
	for _, candidate := range append([]string{file, path.Join(meshFolder, name)}, l.folder.Named(name)...) {
		texture, err := l.readDDS(candidate)
		if err == nil {
			return props.Image(texture), nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			failure = err
		}
	}
	return prop.Image{}, failure
}

func (l *Library) readDDS(file string) (*dds.Image, error) {
	data, err := l.folder.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return dds.Parse(data)
}

func (l *Library) coverage(picture props.Picture) props.Coverage {
	if _, known := l.coverages[picture.Name]; !known {
		image, _ := picture.Read() // the renderer reads it too, and reports
		l.coverages[picture.Name] = props.CoverageOf(image)
	}
	return l.coverages[picture.Name]
}
