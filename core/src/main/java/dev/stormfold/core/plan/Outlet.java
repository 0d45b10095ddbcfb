package dev.stormfold.core.plan;

import dev.stormfold.core.output.Output;

/** Where the result of a node goes. */
public record Outlet(Node node, Output output) {}
