package stream

// PickedKey is true in the metadata of an export of picked records, such as a filter's. Others are missing between
// them, and nothing shows where.
const PickedKey = "bricksharkPicked"
