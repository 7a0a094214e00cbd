// dxc: -T lib_6_8
// error: node `Node` has input or output records
[shader("node")] [NodeLaunch("thread")]
void Node([MaxRecords(1)] EmptyNodeOutput next) { next.ThreadIncrementOutputCount(1); }
