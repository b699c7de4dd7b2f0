package export

var MaterialsOf = materialsOf
