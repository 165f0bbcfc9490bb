VARYING vec4 places; // On the sheet, and in metres.
VARYING vec4 own;
VARYING vec4 haze;
VARYING float away; // In cells.
VARYING vec4 water; // What it would mirror, and how much.
VARYING vec4 facing; // Upward, to the light, whether a figure shades it, and how blotchy it is.

void MAIN()
{
    float metres = length(VERTEX);
    vec3 way = VERTEX / metres;
    places = vec4(VERTEX.xz * sheet.xy + sheet.zw, VERTEX.xz + grainShift);
    own = COLOR;
    away = metres / fringe;
    haze = hazeOver(VERTEX);
    float grazing = 1.0 - abs(way.y);
    grazing *= grazing;
    water = vec4(mix(zenith, horizonTowards(way * vec3(1.0, -1.0, 1.0)), 0.25 + 0.6 * grazing), 0.12 + 0.7 * grazing * grazing);
    facing = vec4(NORMAL.y, max(0.0, dot(NORMAL, towardsKey)), UV0.y, 0.06 + 0.3 * exp(-metres / 90.0));

    // Each coat is lifted clear of the mesh beneath it, by less than a pixel.
    vec3 lifted = VERTEX + vec3(0.0, UV0.x * (0.004 + metres * coatLift), 0.0);
    POSITION = VIEWPROJECTION_MATRIX * vec4(lifted * (1.0 - 0.001 * UV0.x), 1.0);
}
