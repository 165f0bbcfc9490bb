import QtQuick
import QtQuick3D

// The parts of the 3D scene. SceneRenderer finds them by name, and fills them for each picture.
View3D {
    // The shaders do their own lighting, which is far cheaper for a software renderer.
    component Surface: CustomMaterial {
        property vector3d towardsKey
        property vector3d towardsSun
        property vector3d key
        property vector3d ambient
        property vector3d zenith
        property vector3d horizon
        property vector3d glow
        property real extinction
        property real clearFor
        property real thermal
        property vector4d phosphor

        shadingMode: CustomMaterial.Unshaded
    }

    component Picture: Texture {
        generateMipmaps: true
        mipFilter: Texture.Linear
    }

    component Sheet: Picture {
        tilingModeHorizontal: Texture.ClampToEdge
        tilingModeVertical: Texture.ClampToEdge
    }

    component Land: Model {
        id: land

        required property Texture grain

        objectName: "land"

        materials: Surface {
            property vector4d sheet
            property vector4d map
            property vector2d grainShift
            property vector3d beyond
            property real fringe
            property real coatLift
            property TextureInput groundPicture: TextureInput { texture: Sheet { objectName: "ground" } }
            property TextureInput heatMaps: TextureInput { texture: Sheet { objectName: "heatMaps" } }
            property TextureInput grainPicture: TextureInput { texture: land.grain }

            objectName: "surface"
            vertexShader: "qrc:/shaders/land.vert"
            fragmentShader: "qrc:/shaders/land.frag"
        }
    }

    renderMode: View3D.Underlay
    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        tonemapMode: SceneEnvironment.TonemapModeNone
    }

    PerspectiveCamera {
        objectName: "camera"
        clipFar: 5e7
    }

    // The biases set the order of drawing: what hides most comes first.
    Model {
        objectName: "solids"
        depthBias: -2
        materials: Surface {
            property TextureInput grainPicture: TextureInput { texture: noisePicture }

            objectName: "surface"
            vertexShader: "qrc:/shaders/solid.vert"
            fragmentShader: "qrc:/shaders/solid.frag"
        }
    }

    Land { grain: noisePicture; depthBias: 1 }
    Land { grain: noisePicture; depthBias: 2 }
    Land { grain: noisePicture; depthBias: 3 }
    Land { grain: noisePicture; depthBias: 4 }

    Model {
        objectName: "plants"
        depthBias: -1
        materials: Surface {
            property TextureInput plants: TextureInput { texture: Sheet { objectName: "plantPictures" } }

            objectName: "surface"
            cullMode: Material.NoCulling
            vertexShader: "qrc:/shaders/plant.vert"
            fragmentShader: "qrc:/shaders/plant.frag"
        }
    }

    Model {
        objectName: "sky"
        source: "#Cube"
        depthBias: 100
        materials: Surface {
            property vector3d towardsMoon
            property real moon
            property real stars
            property TextureInput grainPicture: TextureInput { texture: noisePicture }

            objectName: "surface"
            cullMode: Material.NoCulling
            depthDrawMode: Material.NeverDepthDraw
            vertexShader: "qrc:/shaders/sky.vert"
            fragmentShader: "qrc:/shaders/sky.frag"
        }
    }

    Picture { id: noisePicture; objectName: "noise" }
}
