VARYING vec3 ray;

void MAIN()
{
    ray = VERTEX;
    POSITION = (VIEWPROJECTION_MATRIX * vec4(VERTEX, 0.0)).xyww;
}
