package dev.bricktrace.core;

import dev.bricktrace.bridge.Material.Surface;
import java.util.List;
import java.util.regex.Pattern;

/** How light meets a block where the packs have no LabPBR maps. It goes by words in the name, so mods' blocks fit. */
public final class Surfaces {
    private record Rule(Surface surface, Pattern words) {
        Rule(Surface surface, String words) {
            this(surface, Pattern.compile("(^|_)(" + words + ")(_|$)"));
        }
    }

    /** The first that matches counts. */
    private static final List<Rule> RULES = List.of(
            new Rule(Surface.POLISHED, "packed_ice|blue_ice"),
            new Rule(Surface.GLASS, "glass|beacon"),
            new Rule(Surface.ICE, "ice"),
            new Rule(Surface.FROSTED, "slime_block|honey_block"),
            new Rule(Surface.MATTE, "ore|raw|torch|lantern|bulb|oxidized|weathered|potted|grass_block|kelp_block"),
            new Rule(Surface.METAL, "iron|gold|copper|netherite|lightning_rod|weighted|heavy_core"),
            new Rule(Surface.METAL, "steel|bronze|brass|silver|tin"),
            new Rule(Surface.POLISHED, "polished|glazed|quartz|obsidian|amethyst|prismarine"),
            new Rule(Surface.POLISHED, "diamond|emerald|lapis|anvil|hopper"),
            new Rule(Surface.FOLIAGE, "leaves|vines?|grass|fern|sapling|bush|kelp|sugar_cane|dripleaf|bamboo$"));

    private Surfaces() {}

    /**
     * The surface of a block.
     *
     * @param name without its namespace
     * @param plant whether the game treats it as leaves or as a plant
     */
    public static Surface of(String name, boolean plant) {
        if (plant) {
            return Surface.FOLIAGE;
        }
        return RULES.stream()
                .filter(rule -> rule.words.matcher(name).find())
                .map(Rule::surface)
                .findFirst()
                .orElse(Surface.MATTE);
    }
}
