package demo

const PropertyZone, InnerPath, OuterPath = propertyZone, innerPath, outerPath

var Blueprints = blueprints
