import QtQuick
import QtQuick3D

// The land in 3D. Its light and shade are in its textures, so that a heat map's colours match its legend.
View3D {
    id: scene

    property color sky
    property vector3d eye
    property quaternion gaze
    property real fieldOfView: 38
    property real nearest: 1
    property Geometry farMesh
    property Geometry patchMesh
    property Geometry sidesMesh
    property Geometry buildingMesh
    property TextureData buildingPicture
    property TextureData farPicture
    property TextureData patchPicture
    property bool ready
    property bool patched
    property bool built

    component Sheet: Model {
        id: sheet

        required property TextureData picture
        property bool twoSided

        materials: DefaultMaterial {
            lighting: DefaultMaterial.NoLighting
            cullMode: sheet.twoSided ? Material.NoCulling : Material.BackFaceCulling
            diffuseMap: Texture {
                textureData: sheet.picture
                generateMipmaps: true
                mipFilter: Texture.Linear
                tilingModeHorizontal: Texture.ClampToEdge
                tilingModeVertical: Texture.ClampToEdge
            }
        }
    }

    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        clearColor: scene.sky
    }

    PerspectiveCamera {
        position: scene.eye
        rotation: scene.gaze
        fieldOfView: scene.fieldOfView
        clipNear: scene.nearest
        clipFar: 12000
    }

    Sheet {
        visible: scene.ready
        geometry: scene.farMesh
        picture: scene.farPicture
    }

    Sheet {
        visible: scene.ready && scene.patched
        geometry: scene.patchMesh
        picture: scene.patchPicture
    }

    Sheet {
        visible: scene.ready && scene.built
        geometry: scene.buildingMesh
        picture: scene.buildingPicture
        twoSided: true
    }

    Model {
        visible: scene.ready
        geometry: scene.sidesMesh
        materials: DefaultMaterial {
            lighting: DefaultMaterial.NoLighting
            cullMode: Material.NoCulling
            diffuseColor: "#6f6558"
        }
    }
}
