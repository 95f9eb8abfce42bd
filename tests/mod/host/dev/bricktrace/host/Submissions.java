package dev.bricktrace.host;

import com.mojang.blaze3d.vertex.PoseStack;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.world.phys.Vec3;
import org.joml.Vector3f;

/** The game's own collector. It notes each call, and shows each solid thing as a square. */
public final class Submissions implements InvocationHandler {
    public final List<String> calls = new ArrayList<>();
    public final List<Rasteriser.Entity> squares = new ArrayList<>();

    private final Vec3 eye;

    public Submissions(Vec3 eye) {
        this.eye = eye;
    }

    public SubmitNodeCollector collector() {
        return (SubmitNodeCollector)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {SubmitNodeCollector.class}, this);
    }

    @Override
    public Object invoke(Object self, Method method, Object[] arguments) {
        if (method.getName().equals("order")) {
            return self;
        }
        calls.add(method.getName());
        for (Object argument : arguments) {
            if (argument instanceof PoseStack pose
                    && !List.of("submitShadow", "submitNameTag").contains(method.getName())) {
                Vector3f at = pose.last().pose().getTranslation(new Vector3f());
                squares.add(new Rasteriser.Entity(eye.x + at.x, eye.y + at.y + 0.5, eye.z + at.z, 0.4f));
            }
        }
        return null;
    }
}
