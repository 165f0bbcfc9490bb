VARYING vec4 place; // In the picture, and how squarely the light falls from the front and from the right.
VARYING vec4 leaf;
VARYING vec4 haze;
VARYING vec4 heat;

void MAIN()
{
    vec3 foot = INSTANCE_MODEL_MATRIX[3].xyz;
    float width = INSTANCE_MODEL_MATRIX[0].x;
    float height = INSTANCE_MODEL_MATRIX[1].y;
    float species = floor(INSTANCE_MODEL_MATRIX[2].z - 0.5);
    vec2 away = normalize(foot.xz + vec2(0.0, -0.001));
    vec3 ahead = vec3(away.x, 0.0, away.y);
    vec3 right = vec3(-away.y, 0.0, away.x);

    // Seen from above it leans back and loses its trunk, so that its crown still covers the ground.
    float above = max(0.0, -normalize(foot + vec3(0.0, height, 0.0)).y);
    float up = mix(0.24 * above, 1.0, VERTEX.y);
    vec3 position = foot + right * VERTEX.x * width + ahead * (VERTEX.y - 0.5) * width * above;
    position.y += mix(-0.03 + 0.6 * above * above, 1.0, VERTEX.y) * height;

    float mirror = fract(width * 37.0) < 0.5 ? -1.0 : 1.0;
    vec2 square = vec2(mod(species, 4.0), floor(species / 4.0));
    vec3 front = normalize(vec3(0.0, 0.5 + above, 0.0) - ahead * (1.0 - above));
    place = vec4((square + vec2(0.5 + 0.995 * mirror * VERTEX.x, 0.995 - 0.99 * up)) / vec2(4.0, 2.0),
                 0.2 + 0.6 * dot(front, towardsKey), 0.7 * mirror * dot(right, towardsKey));
    // Grass is lit as the ground is.
    if (species > 5.5)
        place.zw = vec2(towardsKey.y, 0.15 * place.w);
    leaf = vec4(INSTANCE_COLOR.rgb * INSTANCE_COLOR.rgb, INSTANCE_COLOR.a * (species < 4.0 ? 0.15 + up : 1.0));
    haze = hazeOver(position);
    heat = INSTANCE_DATA * clamp(length(foot) / 900.0, 0.15, 1.0);
    POSITION = VIEWPROJECTION_MATRIX * vec4(position, 1.0);
}
