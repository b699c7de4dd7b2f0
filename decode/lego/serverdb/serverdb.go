// Package serverdb reads the saved properties of DarkflameServer's own database. That file also holds accounts,
// characters and mail, so only the tables and columns named here are ever asked for. It is not public API and may change.
package serverdb

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/wire"
)

const (
	// MaxModels is how many are read, of all properties together.
	MaxModels = 200_000
	// MaxBlueprintBytes is how much of the brick models' compressed data is kept.
	MaxBlueprintBytes = 64 << 20

	maxCoordinate = 1e6
)

// Saved is the properties of one server. Its JSON passes through JavaScript, so IDs are strings there.
type Saved struct {
	Properties []*Property      `json:"savedProperties"` // never nil, since its key tells it from game data
	Blueprints map[int64][]byte `json:"blueprints"`      // sd0, of the brick models that stand on a property
	Notices    []string         `json:"notices"`
}

// Property is a row of the table properties.
type Property struct {
	ID, Owner         int64 `json:",string"`
	Zone              uint16
	Clone             uint32
	Name, Description string
	Privacy           uint8
	LastSaved         int64 // Unix seconds
	Models            []Model
}

// Model is a row of the table properties_contents.
type Model struct {
	ID, Blueprint int64 `json:",string"` // Blueprint is 0 for a ready-made one
	LOT           int32
	Position      wire.Vec3
	Rotation      wire.Quat
}

const propertiesTable, modelsTable, blueprintsTable = "properties", "properties_contents", "ugc"

// ErrWrongDatabase says that a database is readable, but not the server's.
var ErrWrongDatabase = errors.New("it is not the server's own database: it lacks the table properties or properties_contents")

// Is tells the server's database from the game's.
func Is(db gamedata.Database) (bool, error) {
	for _, table := range []string{propertiesTable, modelsTable} {
		if columns, err := db.Columns(table); len(columns) == 0 {
			return false, err
		}
	}
	return true, nil
}

// Read gives every property and its models.
func Read(db gamedata.Database) (*Saved, error) {
	if is, err := Is(db); err != nil {
		return nil, fmt.Errorf("the database cannot be read: %w", err)
	} else if !is {
		return nil, ErrWrongDatabase
	}
	saved, byID := &Saved{Properties: []*Property{}}, map[int64]*Property{}
	columns := []string{"id", "owner_id", "zone_id", "clone_id", "name", "description", "privacy_option", "last_updated"}
	err := rows(db, propertiesTable, columns, func(row []any) {
		property := &Property{
			ID: integer(row[0]), Owner: integer(row[1]), Zone: uint16(integer(row[2])), Clone: uint32(integer(row[3])),
			Name: text(row[4]), Description: text(row[5]), Privacy: uint8(integer(row[6])), LastSaved: integer(row[7]),
		}
		saved.Properties, byID[property.ID] = append(saved.Properties, property), property
	})
	if err != nil {
		return nil, err
	}
	if err := saved.readModels(db, byID); err != nil {
		return nil, err
	}
	saved.readBlueprints(db)
	return saved, nil
}

func (s *Saved) readModels(db gamedata.Database, byID map[int64]*Property) error {
	count, placeless := 0, 0
	columns := []string{"id", "property_id", "ugc_id", "lot", "x", "y", "z", "rx", "ry", "rz", "rw"}
	err := rows(db, modelsTable, columns, func(row []any) {
		count++
		property := byID[integer(row[1])]
		if property == nil || count > MaxModels {
			return
		}
		var pose [7]float32
		for i := range pose {
			value, isNumber := number(row[4+i])
			if !isNumber {
				placeless++
				return
			}
			pose[i] = value
		}
		property.Models = append(property.Models, Model{
			ID: integer(row[0]), Blueprint: integer(row[2]), LOT: int32(integer(row[3])),
			Position: wire.Vec3(pose[:3]), Rotation: wire.Quat(pose[3:]),
		})
	})
	if err == nil && count > MaxModels {
		return fmt.Errorf("the database has %d placed models, and the limit is %d", count, MaxModels)
	}
	if placeless > 0 {
		s.Notices = append(s.Notices, fmt.Sprintf("Saved models with no usable place are left out: %d.", placeless))
	}
	return err
}

// readBlueprints adds the bricks of the models that were read. A failure is a notice, since the rest is still of use.
func (s *Saved) readBlueprints(db gamedata.Database) {
	placed := map[int64]bool{}
	for _, property := range s.Properties {
		for _, model := range property.Models {
			placed[model.Blueprint] = true
		}
	}
	s.Blueprints = map[int64][]byte{}
	kept, leftOut := 0, 0
	err := rows(db, blueprintsTable, []string{"id", "lxfml"}, func(row []any) {
		data, _ := row[1].(string)
		switch id := integer(row[0]); {
		case !placed[id]:
		case kept+len(data) > MaxBlueprintBytes:
			leftOut++
		default:
			s.Blueprints[id], kept = []byte(data), kept+len(data)
		}
	})
	if err != nil {
		s.Notices = append(s.Notices, fmt.Sprintf("Saved brick models have no bricks: %v.", err))
	}
	if leftOut > 0 {
		s.Notices = append(s.Notices, fmt.Sprintf("Past %d MiB of bricks, those of further saved models are left out: %d.", MaxBlueprintBytes>>20, leftOut))
	}
}

// rows checks the columns first, since SQLite takes the quoted name of one that is missing for a string.
func rows(db gamedata.Database, table string, columns []string, visit func(row []any)) error {
	existing, err := db.Columns(table)
	for _, name := range columns {
		if err == nil && !slices.ContainsFunc(existing, func(s string) bool { return strings.EqualFold(s, name) }) {
			err = fmt.Errorf("it has no column %s", name)
		}
	}
	if err == nil {
		err = db.Rows(table, columns, visit)
	}
	if err != nil {
		return fmt.Errorf("the table %s cannot be read: %w", table, err)
	}
	return nil
}

func integer(cell any) int64 {
	value, _ := cell.(int64)
	return value
}

func text(cell any) string {
	value, _ := cell.(string)
	return strings.ToValidUTF8(value, "\uFFFD")
}

func number(cell any) (float32, bool) {
	switch value := cell.(type) {
	case int64:
		return number(float64(value))
	case float64:
		return float32(value), math.Abs(value) <= maxCoordinate
	}
	return 0, false
}
