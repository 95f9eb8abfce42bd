package com.terraformersmc.modmenu.api;

public interface ModMenuApi {
    ConfigScreenFactory<?> getModConfigScreenFactory();
}
