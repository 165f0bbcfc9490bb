VARYING vec3 lit;
VARYING vec4 haze;
VARYING vec4 face; // Metres along and up it, its warmth, and how high it has windows.

void MAIN()
{
    lit = COLOR.rgb * COLOR.rgb * (ambientOn(NORMAL.y) * (1.1 + 0.14 * NORMAL.x) + key * COLOR.a * max(0.0, dot(NORMAL, towardsKey)));
    haze = hazeOver(VERTEX);
    face = vec4(UV0, UV1);
    POSITION = VIEWPROJECTION_MATRIX * vec4(VERTEX, 1.0);
}
