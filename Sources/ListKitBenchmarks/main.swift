let benchmarks: [Benchmark] = [
    .send,
    .update,
    .remove,
    .insert,
    .append,
    .diffBlocks,
    .diffScattered,
    .setItems,
    .tree,
    .focusAndSelect,
    .editUnderSearchAndSort,
    .growth,
    .shapes,
    .churn,
    .screens,
    .idleClients,
    .testKit,
    .lazyTree,
    .draw,
]

await Benchmark.run(benchmarks, arguments: Array(CommandLine.arguments.dropFirst()))
