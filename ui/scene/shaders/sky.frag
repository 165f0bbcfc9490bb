VARYING vec3 ray;

vec3 moonTowards(vec3 way)
{
    vec3 onDisc = (way - towardsMoon) / 0.0075;
    float rim = dot(onDisc, onDisc);
    vec3 normal = onDisc - towardsMoon * sqrt(max(0.0, 1.0 - rim));
    return vec3(1.5, 1.45, 1.3) * moon * step(rim, 1.0) * smoothstep(-0.03, 0.12, dot(normal, towardsSun));
}

float starTowards(vec3 way)
{
    vec3 cell = floor(way * 130.0);
    vec3 lots = fract(cell * vec3(0.1031, 0.11369, 0.13787));
    lots += dot(lots, lots.yzx + 19.19);
    float lot = fract((lots.x + lots.y) * lots.z);
    return stars * max(0.0, lot - 0.975) * 14.0 * max(0.0, 1.0 - 4.5 * distance(way * 130.0, cell + 0.5));
}

void MAIN()
{
    vec3 way = normalize(ray);
    float up = max(way.y, 0.0);
    float low = 1.0 - up;
    low *= low;
    low *= low;
    vec3 haze = horizonTowards(way);
    vec3 colour = mix(zenith, horizon, low) + (haze - horizon) * (0.12 + 0.88 * low * low);

    float fromSun = distance(way, towardsSun);
    colour += glow * (0.012 / (0.012 + fromSun * fromSun * 4.0) + 40.0 * step(fromSun, 0.0062)) * step(-0.001, way.y);
    colour += (moonTowards(way) + starTowards(way)) * step(0.0, way.y);

    float cloud = texture(grainPicture, way.xz / (up + 0.1) * vec2(0.07, 0.15)).r;
    vec3 lining = 0.55 * ambient + 0.3 * key * towardsKey.y + 0.3 * horizon + 0.25 * glow + 0.7 * (haze - horizon);
    colour = mix(colour, lining * (1.0 - 0.8 * thermal), 0.75 * smoothstep(0.52, 0.85, cloud) * smoothstep(0.01, 0.14, up));

    // In fog the sky is lost as soon as the land is.
    colour = mix(haze, colour, exp(-extinction * 60.0 / (up + 0.01)));
    FRAGCOLOR = vec4(shown(colour), 1.0);
}
