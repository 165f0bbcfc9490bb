// The build puts this before each of the other shaders. The camera is at the origin, and colours are in
// proportion to their light until shown().

// Low in the sky, and so also of the haze.
vec3 horizonTowards(vec3 way)
{
    float near = max(0.0, 0.5 + 0.5 * dot(way, towardsSun));
    near *= near;
    near *= near;
    return horizon + glow * near * (0.35 + 0.65 * near * near);
}

// What the air adds, and the share that it lets through.
vec4 hazeOver(vec3 position)
{
    float metres = length(position);
    float kept = exp(-extinction * max(0.0, metres - clearFor));
    return vec4(horizonTowards(position / metres) * (1.0 - kept), kept);
}

vec3 ambientOn(float upward)
{
    return ambient * mix(vec3(0.72, 0.62, 0.46), vec3(1.0), 0.5 + 0.5 * upward);
}

vec3 asSensed(vec3 colour, float warmth)
{
    return mix(colour, vec3(warmth * warmth), thermal);
}

vec3 shown(vec3 colour)
{
    vec3 plain = sqrt(colour * inversesqrt(1.0 + 0.5 * colour * colour));
    return mix(plain, dot(plain, vec3(0.3, 0.55, 0.15)) * phosphor.rgb, phosphor.a);
}
