VARYING vec4 place;
VARYING vec4 leaf;
VARYING vec4 haze;
VARYING vec4 heat;

void MAIN()
{
    vec4 picture = texture(plants, place.xy);
    if (picture.a < 0.45)
        discard;
    vec3 mark = picture.rgb / picture.a;
    float sun = leaf.a * max(0.0, place.z + place.w * (2.0 * mark.g - 1.0));
    vec3 lit = mix(leaf.rgb, vec3(0.17, 0.12, 0.08), mark.b) * (ambient + key * sun) * (1.75 * mark.r * mark.r);
    lit = asSensed(lit, 0.2 + 0.22 * mark.r + 0.14 * mark.b);
    FRAGCOLOR = vec4(shown(lit * haze.a + haze.rgb) * (1.0 - heat.a) + heat.rgb, 1.0);
}
