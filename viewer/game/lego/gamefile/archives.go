package gamefile

import (
	"io"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/gamedata/pack"
	"brickshark/decode/lego/gamedata/sqlite"
)

func describePack(content *io.SectionReader) (Facts, error) {
	p, err := pack.Open(content)
	if err != nil {
		return nil, err
	}
	return Facts{{"kind", "pk"}, {"files", p.Len()}}, nil
}

func describePackIndex(data []byte) (Facts, error) {
	index, err := pack.ParseIndex(data)
	if err != nil {
		return nil, err
	}
	if len(index.Packs) == 0 {
		return nil, ErrUnknown
	}
	return Facts{{"kind", "pki"}, {"files", index.Len()}, {"packs", index.Packs}}, nil
}

func describeTables(file sqlite.File, size int64, format gamedata.Format) (Facts, error) {
	tables, err := load.File(file, size)
	if err != nil {
		return nil, err
	}
	kinds := map[gamedata.Format]string{gamedata.SQLite: "sqlite", gamedata.FDB: "fdb", gamedata.Locale: "locale"}
	facts := Facts{
		{"kind", kinds[format]}, {"objects", max(len(tables.Components), len(tables.ObjectNames))},
		{"zones", max(len(tables.ZoneFiles), len(tables.ZoneNames))},
		{"missions", max(len(tables.Missions.Rows()), len(tables.MissionNames.Rows()))},
	}
	if format != gamedata.Locale {
		facts = append(facts, Fact{"objects_with_meshes", len(tables.Assets.Rows())})
	}
	return facts.withNotices(tables.Notices), nil
}
