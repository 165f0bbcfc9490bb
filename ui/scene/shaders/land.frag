VARYING vec4 places;
VARYING vec4 own;
VARYING vec4 haze;
VARYING float away;
VARYING vec4 water;
VARYING vec4 facing;

void MAIN()
{
    vec2 past = max(map.xy - places.zw, places.zw - map.zw);
    float outside = max(past.x, past.y);
    vec4 ground = texture(groundPicture, places.xy, -1.0);
    ground = mix(ground, vec4(beyond, facing.y), clamp(outside / fringe, 0.0, 1.0));
    vec3 colour = mix(ground.rgb, own.rgb, own.a);
    float wet = clamp(12.0 * (colour.b - colour.r) - 1.6, 0.0, 1.0);

    float blotch = texture(grainPicture, places.zw / 32.0, -1.0).r - 0.5;
    float grain = texture(grainPicture, places.zw / 4.0, -1.0).g - 0.5;
    float rough = (facing.w * blotch + 0.45 * grain) * (1.0 - 0.6 * own.a);
    colour *= 1.0 + rough * vec3(1.15, 1.0, 0.9);
    vec3 lit = colour * colour * (ambientOn(facing.x) + key * ground.a * (1.0 - facing.z));
    lit = mix(lit, water.rgb * (1.0 + 0.5 * rough), wet * water.a);
    lit = asSensed(lit, mix(0.24 + 0.3 * colour.r + 0.08 * ground.a, 0.16, wet));

    // Where one cell fills the view, a heat map says little, and would hide the ground.
    vec4 heat = texture(heatMaps, places.xy, -1.0) * step(outside, 0.0) * clamp(away / 30.0, 0.15, 1.0);
    FRAGCOLOR = vec4(shown(lit * haze.a + haze.rgb) * (1.0 - heat.a) + heat.rgb, 1.0);
}
