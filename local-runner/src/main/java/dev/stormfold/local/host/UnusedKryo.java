package dev.stormfold.local.host;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import java.util.Map;
import org.apache.storm.serialization.IKryoFactory;
import org.jspecify.annotations.Nullable;

/**
 * Every executor sets up Kryo before its first emit, though tuples never leave an embedded worker. This one skips the
 * slow part, which is building a serializer by reflection for each class. Public only because Storm creates it by name.
 */
public final class UnusedKryo implements IKryoFactory {
    @Override
    public Kryo getKryo(Map<String, Object> conf) {
        return new Kryo() {
            @Override
            @SuppressWarnings("rawtypes") // Kryo's own signature.
            public @Nullable Registration register(Class type) {
                return null;
            }
        };
    }

    @Override
    public void preRegister(Kryo kryo, Map<String, Object> conf) {}

    @Override
    public void postRegister(Kryo kryo, Map<String, Object> conf) {}

    @Override
    public void postDecorate(Kryo kryo, Map<String, Object> conf) {}
}
