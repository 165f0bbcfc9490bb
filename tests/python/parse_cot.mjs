// Prints, as GeoJSON, what node-cot makes of a data package, or of a JSON list of messages.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const library = createRequire(`${process.env.DEFILADE_BUILD}/npm/`).resolve("@tak-ps/node-cot");
const { default: CoT, DataPackage } = await import(pathToFileURL(library));
const file = process.argv[2];
const messages = file.endsWith(".zip")
    ? await (await DataPackage.parse(file, { cleanup: false })).cots()
    : JSON.parse(readFileSync(file)).map(xml => new CoT(xml));
const features = messages.map(message => ({ ...message.to_geojson(), opex: message.raw.event._attributes.opex }));
console.log(JSON.stringify(features));
