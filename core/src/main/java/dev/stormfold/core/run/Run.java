package dev.stormfold.core.run;

import java.io.InputStream;

/** What the components of a run share with its caller. */
public final class Run {
    public InputStream stdin() {
        return System.in;
    }
}
