//! Buffers as PNG images.

use dxil_ir::Scalar;

use super::Buffer;
use super::yaml::Result;

impl Buffer {
    /// The largest mip level as a PNG file, with 16 bits to a channel. Floats span 0 to 1, and integers their type's
    /// positive range. One channel is grey; two are red and green.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let [width, height, _] = self.image()?.0.size;
        let [bytes] = &self.data[..] else {
            return Err(self.place.error(format_args!("'{}' is an array, which one picture cannot show", self.name)));
        };
        let channels = self.channels as usize;
        let (color, padding) = match channels {
            1 => (png::ColorType::Grayscale, 0),
            2 | 3 => (png::ColorType::Rgb, 3 - channels),
            _ => (png::ColorType::Rgba, 0),
        };
        let mut pixels = Vec::new();
        for texel in bytes.chunks_exact(self.element_size()).take(width as usize * height as usize) {
            let levels = self.format.values(texel).map(|bits| (self.brightness(bits) * 65536.0) as u16);
            pixels.extend(levels.chain(std::iter::repeat_n(0, padding)).flat_map(u16::to_be_bytes));
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(color);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&pixels))
            .map_err(|error| self.place.error(error))?;
        Ok(file)
    }

    fn brightness(&self, bits: u64) -> f64 {
        match self.format.scalar() {
            ty @ Scalar::Int(_) if self.format.is_signed() => ty.to_f64(bits) / (ty.mask() >> 1) as f64,
            ty @ Scalar::Int(_) => bits as f64 / ty.mask() as f64,
            ty => ty.to_f64(bits),
        }
    }
}
