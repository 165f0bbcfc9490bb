VARYING vec3 lit;
VARYING vec4 haze;
VARYING vec4 face;

void MAIN()
{
    float stain = texture(grainPicture, face.xy / 14.0).r - 0.5;
    vec3 colour = lit * (1.0 + 0.45 * stain);

    // A building's wall begins a metre under the ground. It has a plinth, storeys of windows, and eaves.
    vec2 bay = (face.xy - vec2(0.0, 1.0)) / vec2(2.8, 3.2);
    vec2 fromMiddle = abs(fract(bay) - 0.5) * vec2(2.8, 3.2);
    float whole = step(0.0, bay.y) * step(floor(bay.y) * 3.2 + 3.8, face.w);
    float frame = whole * step(fromMiddle.x, 0.55) * step(fromMiddle.y, 0.72);
    float pane = whole * step(0.03, fromMiddle.x) * step(fromMiddle.x, 0.45) * step(fromMiddle.y, 0.62);
    float trim = step(0.1, face.w) * max(step(face.y, 1.45), step(face.w - 0.35, face.y));
    colour = mix(colour * (1.0 + 0.3 * frame - 0.45 * trim), 0.03 * ambient + 0.07 * horizon, pane);
    FRAGCOLOR = vec4(shown(asSensed(colour, face.z + 0.05 * stain - 0.15 * pane) * haze.a + haze.rgb), 1.0);
}
